/* Snapshots of made-up processes. Expected sizes are arithmetic on the objects that were made. */
#include "checks.h"
#include "fake_process.h"
#include "heap/names/code_name.h"
#include "heap/snapshot.h"
#include <string.h>

enum { WORD = 8, ROOM = 1 << 30 };

static Holders *holders_in(FakeProcess *fake, uint64_t room, GError **error)
{
    g_autoptr(HeapReader) reader = heap_reader_new(&fake->view, 1, room);
    SnapshotSizes sizes;
    return heap_reader_take(reader, &sizes, error) ? heap_reader_holders(reader, error) : NULL;
}

static Holders *holders_of(FakeProcess *fake)
{
    g_autoptr(GError) error = NULL;
    Holders *holders = holders_in(fake, ROOM, &error);
    assert_string_equal(error != NULL ? error->message : "", "");
    for (guint i = 0; holders != NULL && i < holders->rows->len; i++) {
        assert_non_null(holder_at(holders, i)->label);
    }
    return holders;
}

/* A row of no size if there is none. */
static Holder row_titled(const Holders *holders, const char *title)
{
    for (guint i = 0; holders != NULL && i < holders->rows->len; i++) {
        if (g_str_equal(holder_at(holders, i)->title, title)) {
            return *holder_at(holders, i);
        }
    }
    return (Holder){.key = ""};
}

static uint64_t make_list(FakeProcess *fake, const char *element, size_t length)
{
    const uint64_t cell = fake_info(fake, CLOSURE_CONSTR, 2, 0, "ghc-prim:GHC.Types.:");
    const uint64_t box = fake_info(fake, CLOSURE_CONSTR, 0, 1, element);
    uint64_t list = fake->nil;
    for (uint64_t i = 0; i < length; i++) {
        list = fake_object(fake, cell, 2, (uint64_t[]){fake_object(fake, box, 1, &i), list});
    }
    return list;
}

static uint64_t make_variable(FakeProcess *fake, uint64_t value)
{
    return fake_object(fake, fake_info(fake, CLOSURE_MUT_VAR_CLEAN, 1, 0, NULL), 1, &value);
}

static void garbage_is_not_counted(void **state G_GNUC_UNUSED)
{
    g_autoptr(FakeProcess) fake = fake_process_new();
    make_list(fake, "main:Main.Dead", 300);
    fake_root(fake, make_list(fake, "main:Main.Item", 100));
    g_autoptr(Holders) holders = holders_of(fake);
    assert_int_equal(holders->live, fake->idle_bytes + (uint64_t)100 * 5 * WORD);
    assert_int_equal(holders->threads, 1);
    assert_int_equal(row_titled(holders, "list of 100 Item").own, 100 * 3 * WORD);
    assert_int_equal(row_titled(holders, "list of 100 Item").inherited, 100 * 5 * WORD);
}

static Holders *two_lists(size_t first, size_t second)
{
    g_autoptr(FakeProcess) fake = fake_process_new();
    const uint64_t fields[] = {make_variable(fake, make_list(fake, "main:Main.Item", first)),
                               make_variable(fake, make_list(fake, "main:Main.Item", second))};
    fake_root(fake,
              fake_object(fake, fake_info(fake, CLOSURE_CONSTR, 2, 0, "main:Main.Env"), 2, fields));
    return holders_of(fake);
}

static void two_containers_keep_their_rows_and_keys_when_one_overtakes(void **state G_GNUC_UNUSED)
{
    g_autoptr(Holders) before = two_lists(10, 50);
    g_autoptr(Holders) after = two_lists(90, 50);
    assert_int_equal(row_titled(after, "list of 90 Item").inherited, 90 * 5 * WORD);
    assert_string_equal(row_titled(before, "list of 10 Item").key,
                        row_titled(after, "list of 90 Item").key);
    assert_string_equal(row_titled(before, "list of 50 Item").key,
                        row_titled(after, "list of 50 Item").key);
    assert_string_not_equal(row_titled(after, "list of 90 Item").key,
                            row_titled(after, "list of 50 Item").key);
}

static void a_chain_of_thunks_is_one_row_and_indirections_are_none(void **state G_GNUC_UNUSED)
{
    g_autoptr(FakeProcess) fake = fake_process_new();
    const uint64_t thunk = fake_info(fake, CLOSURE_THUNK, 1, 0, NULL);
    const uint64_t indirection = fake_info(fake, CLOSURE_IND, 1, 0, NULL);
    uint64_t chain = fake->nil;
    for (int i = 0; i < 500; i++) {
        chain = fake_object(fake, thunk, 2, (uint64_t[]){0, chain});
        chain = fake_object(fake, indirection, 1, &chain);
    }
    fake_root(fake, make_variable(fake, chain));
    g_autoptr(Holders) holders = holders_of(fake);
    assert_int_equal(row_titled(holders, "500 thunks").own, 500 * 3 * WORD);
    assert_int_equal(row_titled(holders, "IORef").inherited, (500 * 3 + 2) * WORD);
}

static void a_thunk_on_a_stack_stays_apart_from_its_like_in_a_container(void **state G_GNUC_UNUSED)
{
    g_autoptr(FakeProcess) fake = fake_process_new();
    const uint64_t thunk = fake_info(fake, CLOSURE_THUNK, 1, 0, NULL);
    const uint64_t cell = fake_info(fake, CLOSURE_CONSTR, 2, 0, "ghc-prim:GHC.Types.:");
    uint64_t list = fake->nil;
    for (int i = 0; i < 100; i++) {
        const uint64_t element = fake_object(fake, thunk, 2, (uint64_t[]){0, fake->nil});
        list = fake_object(fake, cell, 2, (uint64_t[]){element, list});
    }
    fake_push(fake, fake_object(fake, thunk, 2, (uint64_t[]){0, list}));
    g_autoptr(Holders) holders = holders_of(fake);
    assert_int_equal(row_titled(holders, "100 thunks").inherited, 100 * 3 * WORD);
}

enum { NODES = 24, FIELDS = 2 };

static size_t count_reached(const size_t targets[NODES][FIELDS], size_t node, bool seen[NODES])
{
    if (node >= NODES || seen[node]) {
        return 0;
    }
    seen[node] = true;
    return 1 + count_reached(targets, targets[node][0], seen) +
           count_reached(targets, targets[node][1], seen);
}

static void check_random_graph(GRand *random)
{
    g_autoptr(FakeProcess) fake = fake_process_new();
    size_t drawn[NODES][FIELDS];
    uint64_t objects[NODES];
    for (size_t i = 0; i < NODES; i++) {
        g_autofree char *name = g_strdup_printf("main:Main.N%zu", i);
        objects[i] = fake_object(fake, fake_info(fake, CLOSURE_CONSTR, FIELDS, 0, name), FIELDS,
                                 (uint64_t[]){0, 0});
    }
    for (size_t i = 0; i < (size_t)NODES * FIELDS; i++) {
        const size_t target = (size_t)g_rand_int_range(random, 0, NODES + NODES / 4);
        drawn[i / FIELDS][i % FIELDS] = target;
        fake_word(fake, objects[i / FIELDS])[1 + i % FIELDS] =
            target < NODES ? objects[target] : fake->nil;
    }
    fake_root(fake, objects[0]);
    g_autoptr(Holders) holders = holders_of(fake);
    const size_t(*targets)[FIELDS] = (const size_t(*)[FIELDS])drawn;
    const size_t all = count_reached(targets, 0, (bool[NODES]){false});
    for (size_t gone = 0; gone < NODES; gone++) {
        bool seen[NODES] = {false};
        seen[gone] = true;
        g_autofree char *title = g_strdup_printf("N%zu", gone);
        assert_int_equal(row_titled(holders, title).inherited,
                         (all - count_reached(targets, 0, seen)) * (1 + FIELDS) * WORD);
    }
}

static void a_row_inherits_just_what_would_go_with_it(void **state G_GNUC_UNUSED)
{
    GRand *random = g_rand_new_with_seed(32);
    for (int i = 0; i < 300; i++) {
        check_random_graph(random);
    }
    g_rand_free(random);
}

static void assert_unread(FakeProcess *fake, uint64_t room, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Holders) holders = holders_in(fake, room, &error);
    assert_null(holders);
    assert_non_null(strstr(error != NULL ? error->message : "", cause));
}

static void what_cannot_be_read_gets_its_cause_and_no_guess(void **state G_GNUC_UNUSED)
{
    g_autoptr(FakeProcess) fake = fake_process_new();
    assert_unread(fake, 1000, "is free");
    assert_int_equal(fake->holds, 0);
    fake_root(fake, fake_object(fake, 0x1234, 1, &fake->nil));
    assert_unread(fake, ROOM, "middle of a change");
    fake_word(fake, fake->thread)[9] = 0; /* its capability */
    assert_unread(fake, ROOM, "layout");
    g_array_set_size(fake->regions, FAKE_HEAP);
    assert_unread(fake, ROOM, "not a Haskell program");
    g_array_set_size(fake->regions, 0);
    assert_unread(fake, ROOM, "it ended");
}

static void symbols_are_read_as_their_source_has_them(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][3] = {
        {"shopzm0zi1_ShopziApp_zdwrender_info", "Shop.App", "render"},
        {"Main_main3_closure", "Main", "main"},
        {"base_GHCziBase_zpzp_info", "GHC.Base", "++"},
        {"Main_foldlzq_info", "Main", "foldl'"},
        {"Main_sat_s1x_info", "Main", ""},
        {"stg_upd_frame_info", "", ""},
        {"malloc", "", ""}};
    g_autoptr(GStringChunk) pool = g_string_chunk_new(64);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const CodeName name = code_name_of_symbol(pool, CASES[i][0]);
        assert_string_equal(text_or(name.module, ""), CASES[i][1]);
        assert_string_equal(text_or(name.binder, ""), CASES[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(garbage_is_not_counted),
        cmocka_unit_test(two_containers_keep_their_rows_and_keys_when_one_overtakes),
        cmocka_unit_test(a_chain_of_thunks_is_one_row_and_indirections_are_none),
        cmocka_unit_test(a_thunk_on_a_stack_stays_apart_from_its_like_in_a_container),
        cmocka_unit_test(a_row_inherits_just_what_would_go_with_it),
        cmocka_unit_test(what_cannot_be_read_gets_its_cause_and_no_guess),
        cmocka_unit_test(symbols_are_read_as_their_source_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
