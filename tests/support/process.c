#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "support/test.h"

enum {
    PATIENCE_SECONDS = 600, // only a hang takes this long, even on a busy machine
    POLL_MICROSECONDS = 10000,
};

const char *gnomon_path(void) {
    const char *path = build_path("gnomon");
    if (!path_exists(path))
        fail_test("%s is not built", path);
    return keep(realpath(path, NULL));
}

static bool redirect(int descriptor, const char *path, int flags) {
    const int opened = open(path, flags | O_CLOEXEC);
    return opened >= 0 && dup2(opened, descriptor) >= 0;
}

static _Noreturn void become(const char *const words[], const Process *process, const char *folder) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL); // a shell's background jobs inherit it ignored
    for (; strchr(*words, '=') && **words != '/'; words++)
        putenv((char *)*words);
    if (redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
        redirect(STDOUT_FILENO, process->out_path, O_WRONLY | O_APPEND) &&
        redirect(STDERR_FILENO, process->err_path, O_WRONLY | O_APPEND) && chdir(folder) == 0)
        execvp(words[0], (char *const *)words);
    perror(words[0]);
    _exit(127);
}

Process start_process(const char *const words[]) {
    static int started;
    started++;
    Process process = {.out_path = write_temp(format_text(".streams/%d.out", started), ""),
                       .err_path = write_temp(format_text(".streams/%d.err", started), "")};
    const char *folder = temp_path("");
    process.id = fork();
    if (process.id < 0)
        fail_test("cannot start %s: %s", words[0], strerror(errno));
    if (process.id == 0)
        become(words, &process, folder);
    return process;
}

static bool has_ended(Process process) {
    siginfo_t info = {0};
    return waitid(P_PID, process.id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

const char *await_output(Process process, const char *text) {
    for (const double deadline = clock_seconds() + PATIENCE_SECONDS;; usleep(5 * POLL_MICROSECONDS)) {
        const bool over = has_ended(process) || clock_seconds() > deadline;
        const char *out = read_whole(process.out_path, NULL), *err = read_whole(process.err_path, NULL);
        const char *found = strstr(strstr(out, text) ? out : err, text);
        if (found)
            return found;
        if (over)
            fail_test("the program never wrote \"%s\"; its stderr holds:\n%s", text, err);
    }
}

Outcome finish_process(Process process) {
    for (const double deadline = clock_seconds() + PATIENCE_SECONDS; !has_ended(process);
         usleep(POLL_MICROSECONDS))
        if (clock_seconds() > deadline)
            kill(process.id, SIGKILL);
    int status = 0;
    assert_int_equal(waitpid(process.id, &status, 0), process.id);

    Outcome outcome = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
    outcome.out = read_whole(process.out_path, &outcome.out_size);
    outcome.err = read_whole(process.err_path, NULL);
    if (strstr(outcome.err, "validation:"))
        fail_test("%s", outcome.err);
    return outcome;
}

Outcome stop_process(Process process, int signal_number) {
    assert_int_equal(kill(process.id, signal_number), 0);
    return finish_process(process);
}

void check_status(Outcome outcome, int expected, const char *file, int line) {
    if (outcome.status != expected)
        stop_test(file, line, "the exit status is %d, not %d; stderr holds:\n%s", outcome.status, expected,
                  outcome.err);
}
