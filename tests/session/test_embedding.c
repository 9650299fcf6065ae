// Sessions inside another program: several at once, on any thread, and with no trace left on the process.
#include "support/test.h"

#include <enet/enet.h>
#include <locale.h>
#include <signal.h>

#include "session/runner.h"
#include "session/service.h"
#include "support/process.h"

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

// Turkish writes a decimal comma, sorts 'a' before 'B', and does not pair 'i' with 'I'.
TEST(files_and_scripts_do_not_depend_on_the_programs_locale) {
    if (!path_exists("/usr/share/i18n/locales/tr_TR"))
        skip();
    assert_status(run_program("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", temp_path("tr")), 0);
    setenv("LOCPATH", temp_path(""), true);
    assert_non_null(setlocale(LC_ALL, "tr"));
    const char *level = write_temp(
        "level.rbxlx",
        "<roblox version='4'><Item class='Part'><Properties>"
        "<string name='Name'>Slab</string><Vector3 name='size'><X>2.5</X><Y>1</Y><Z>1</Z></Vector3></Properties></Item></roblox>");
    const char *script = write_temp(
        "check.lua",
        "assert(game.World.Find('Slab').Size.X * 2 == 5) "
        "assert(0.5 .. '' == '0.5' and ('%.1f'):format(1) == '1.0' and not tonumber('0,5')) "
        "assert(tostring(Vector3.one / 2):find('0.5', 1, true) and 'B' < 'a' and ('i'):upper() == 'I')");
    Error error;
    Session *session = session_open(&(SessionDesc){level, .script = script}, &error);
    const bool ok = session && session_start(session, &error);
    session_close(session);
    const char *half = format_text("%.1f", 0.5);
    setlocale(LC_ALL, "C");
    unsetenv("LOCPATH");
    assert_ok(ok, error);
    assert_string_equal(half, "0,5");
}

typedef struct Host {
    const char *place;
    pthread_t thread;
    pthread_barrier_t listening;
    Address address;
    volatile sig_atomic_t stop;
} Host;

static void *serve(void *argument) {
    Host *host = argument;
    Service *service = service_open(&(SessionDesc){host->place}, "127.0.0.1:0", NULL);
    host->address = service ? service_address(service) : (Address){0};
    pthread_barrier_wait(&host->listening);
    if (service)
        service_run(service, &host->stop, NULL);
    service_close(service);
    return NULL;
}

// Each server names a part after what its client sends.
TEST(two_servers_and_their_clients_share_a_process_with_its_own_use_of_enet) {
    setenv("XDG_CACHE_HOME", temp_path("cache"), true);
    const enet_uint32 started = enet_time_get();
    Host *hosts = keep_array(Host, 2);
    Session *clients[2];
    Error error;
    for (int i = 0; i < 2; i++) {
        hosts[i].place =
            write_temp("echo.lua",
                       "game.Messages.On('name', function(name) game.Prefabs.Spawn('Part').Name = name end)");
        pthread_barrier_init(&hosts[i].listening, NULL, 2);
        assert_int_equal(pthread_create(&hosts[i].thread, NULL, serve, &hosts[i]), 0);
        pthread_barrier_wait(&hosts[i].listening);
        const char *script = write_temp(
            "ask.lua",
            format_text(
                "game.Messages.Send('name', 'from %d') function Update() "
                "assert(not game.World.Find('from %d'), 'mixed up') assert(not game.World.Find('from %d'), 'answered') end",
                i, !i, i));
        clients[i] = session_open(
            &(SessionDesc){.script = script, .connect = address_text(hosts[i].address).text}, &error);
        assert_ok(clients[i] && session_start(clients[i], &error), error);
    }
    for (int i = 0; i < 2; i++) {
        assert_false(session_run_to(clients[i], ticks_in(30), &error));
        assert_contains(error.message, "answered");
    }
    for (int i = 0; i < 2; i++) {
        session_close(clients[i]);
        hosts[i].stop = true;
        pthread_join(hosts[i].thread, NULL);
    }
    assert_in_range(enet_time_get() - started, 0, 600000);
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
        cmocka_unit_test(files_and_scripts_do_not_depend_on_the_programs_locale),
        cmocka_unit_test(two_servers_and_their_clients_share_a_process_with_its_own_use_of_enet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
