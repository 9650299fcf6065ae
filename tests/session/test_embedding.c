// Sessions inside another program: several at once, on any thread, and with no trace left on the process.
#include "support/test.h"

#include <locale.h>
#include <signal.h>

#include "session/runner.h"
#include "support/files.h"

enum { FRAMES = 6, WIDTH = 48, HEIGHT = 32 };

// Its frames depend on its script's globals, its random numbers, its assets and the font.
static const char *write_place(int which) {
    write_temp("figure.gltf", read_whole(source_path("tests/fuzz/seeds/gltf/figure.gltf"), NULL));
    return write_temp(
        format_text("place-%d.lua", which),
        format_text("count = %d\n"
                    "game.Prefabs.Spawn(game.Assets.LoadModel('figure.gltf')):Play()\n"
                    "local sign = game.Prefabs.Spawn('Empty') sign:AddComponent('Label')\n"
                    "function Update()\n"
                    "  count = count + 1 sign.Label.Text = 'é' .. count\n"
                    "  game.Prefabs.Spawn('Part').Position = Vector3.new(math.random(), -count %% 3, 0)\n"
                    "end\n",
                    10 * which));
}

// cmocka cannot fail a test from another thread, so a show keeps its outcome.
typedef struct Show {
    const char *input;
    Runner runner;
    uint8_t pictures[FRAMES][HEIGHT][WIDTH][4];
    Error error;
    bool ok;
} Show;

static void begin(Show *show) {
    const RunnerDesc desc = {.quality = gn_default_frame(), .timeline.fps = 60};
    Session *session =
        runner_open(&show->runner, &desc, NULL, &show->error)
            ? session_open(&(SessionDesc){show->input, .width = WIDTH, .height = HEIGHT}, &show->error)
            : NULL;
    show->ok = session && runner_show(&show->runner, session, &show->error);
}

static void draw(Show *show, int frame) {
    Runner *runner = &show->runner;
    show->ok = show->ok && runner_advance(runner, frame, frame, &show->error) &&
               runner_draw(runner, &show->error) &&
               gn_read(runner->display.renderer, GN_OUTPUT_COLOR, show->pictures[frame],
                       sizeof show->pictures[frame], &show->error);
}

static void *play(void *argument) {
    Show *show = argument;
    begin(show);
    for (int frame = 0; frame < FRAMES; frame++)
        draw(show, frame);
    runner_close(&show->runner);
    return NULL;
}

static Show *make_shows(void) {
    Show *shows = keep_array(Show, 2);
    shows[0].input = write_place(0), shows[1].input = write_place(1);
    return shows;
}

static void assert_same_as_alone(const Show shows[2]) {
    static Show *alone;
    if (!alone) {
        alone = make_shows();
        play(&alone[0]), play(&alone[1]);
    }
    for (int i = 0; i < 2; i++) {
        assert_ok(alone[i].ok, alone[i].error);
        assert_ok(shows[i].ok, shows[i].error);
        assert_memory_equal(shows[i].pictures, alone[i].pictures, sizeof alone->pictures);
        assert_memory_not_equal(shows[i].pictures[1], shows[i].pictures[2], sizeof alone->pictures[0]);
    }
    assert_memory_not_equal(shows[0].pictures, shows[1].pictures, sizeof alone->pictures);
}

TEST(two_sessions_take_turns_on_one_thread) {
    Show *shows = make_shows();
    begin(&shows[0]), begin(&shows[1]);
    for (int frame = 0; frame < FRAMES; frame++)
        draw(&shows[0], frame), draw(&shows[1], frame);
    runner_close(&shows[0].runner), runner_close(&shows[1].runner);
    assert_same_as_alone(shows);
}

TEST(two_sessions_run_on_two_threads) {
    Show *shows = make_shows();
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play, &shows[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    assert_same_as_alone(shows);
}

TEST(text_does_not_depend_on_the_programs_locale) {
    assert_string_equal(setlocale(LC_ALL, NULL), "C");
    Show *shows = make_shows();
    assert_non_null(setlocale(LC_ALL, "C.UTF-8"));
    play(&shows[0]), play(&shows[1]);
    setlocale(LC_ALL, "C");
    assert_same_as_alone(shows);
}

static volatile sig_atomic_t signals_heard;

static void hear(int number) {
    (void)number;
    signals_heard++;
}

// The program has its own use for the two likeliest signals, and blocks them all, as worker threads often do.
TEST(the_time_limit_holds_and_leaves_the_programs_signals_alone) {
    signal(SIGVTALRM, hear), signal(SIGRTMAX, hear);
    struct sigaction before[NSIG] = {0}, after;
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &before[number]);
    sigset_t all, usual, left;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);

    Error error;
    const SessionDesc desc = {write_temp("endless.lua", "function Update() while true do end end")};
    Session *sessions[] = {session_open(&desc, &error), session_open(&desc, &error)};
    for (int i = 0; i < 2; i++)
        assert_ok(sessions[i] && session_start(sessions[i], &error), error);
    assert_false(session_tick(sessions[1], &error));
    assert_contains(error.message, "time limit");
    session_close(sessions[0]), session_close(sessions[1]);

    pthread_sigmask(SIG_SETMASK, &usual, &left);
    int claimed = 0;
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        assert_true(sigismember(&left, number));
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &after) == 0 && after.sa_handler != before[number].sa_handler) {
            assert_true(number >= SIGRTMIN && before[number].sa_handler == SIG_DFL);
            claimed++;
        }
    assert_int_equal(claimed, 1);
    assert_int_equal(signals_heard, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_time_limit_holds_and_leaves_the_programs_signals_alone),
        cmocka_unit_test(two_sessions_take_turns_on_one_thread),
        cmocka_unit_test(two_sessions_run_on_two_threads),
        cmocka_unit_test(text_does_not_depend_on_the_programs_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
