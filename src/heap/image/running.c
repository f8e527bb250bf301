#include "heap/image/running.h"

#include "heap/image/moment.h"

/* How much of a C stack is searched, and how far past the saved stack pointer Haskell code may have
 * spilled its registers. */
enum { C_STACK_WORDS = 16384, SPILLED_WORDS = 96 };

typedef struct {
    uint64_t bottom, top;
} StackSpan;

static bool is_within(StackSpan stack, uint64_t pointer)
{
    return pointer % WORD_BYTES == 0 && pointer >= stack.bottom && pointer < stack.top;
}

static GArray *guess_registers(const CpuState *cpu)
{
    static const Register GENERAL[] = {RBX, R14, RSI, RDI, R8, R9, RAX, RCX, RDX, R10, R11};
    GArray *guesses = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (size_t i = 0; i < G_N_ELEMENTS(GENERAL); i++) {
        g_array_append_val(guesses, cpu->registers[GENERAL[i]]);
    }
    return guesses;
}

static GArray *read_c_stack(const Image *image, const ProcessView *view, const CpuState *cpu)
{
    const uint64_t start = cpu->registers[RSP];
    const Region *region = image_region(image, start);
    const guint count =
        region != NULL ? (guint)MIN((region->end - start) / WORD_BYTES, (uint64_t)C_STACK_WORDS)
                       : 0;
    GArray *words = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(uint64_t)), count);
    return view_read(view, start, words->data, (size_t)count * WORD_BYTES)
               ? words
               : g_array_set_size(words, 0);
}

/* In an unsafe foreign call, Haskell's stack pointer and its limit are still in their registers, or
 * else the C code has saved them on its stack. */
static bool find_in_foreign_call(const Image *image, const ProcessView *view, const CpuState *cpu,
                                 StackSpan stack, Running *running)
{
    const uint64_t limit = stack.bottom + (uint64_t)STACK_RESERVE * WORD_BYTES;
    g_autoptr(GArray) words = read_c_stack(image, view, cpu);
    uint64_t pointer = is_within(stack, cpu->registers[RBP]) ? cpu->registers[RBP] : 0;
    bool has_limit = cpu->registers[R15] == limit;
    guint at = 0;
    for (; at < words->len && !(has_limit && pointer != 0); at++) {
        const uint64_t word = g_array_index(words, uint64_t, at);
        has_limit |= word == limit;
        if (pointer == 0 && word != limit && is_within(stack, word)) {
            pointer = word;
        }
    }
    if (!has_limit || pointer == 0) {
        return false;
    }
    running->stack_pointer = pointer;
    running->guesses =
        g_array_append_vals(guess_registers(cpu), words->data, MIN(at + SPILLED_WORDS, words->len));
    return true;
}

static bool find_cpu(const Image *image, const ProcessView *view, const Standstill *standstill,
                     StackSpan stack, Running *running)
{
    const CpuState *end = standstill->cpus + standstill->count;
    for (const CpuState *cpu = standstill->cpus; cpu < end; cpu++) {
        if (is_within(stack, cpu->registers[RBP]) && cpu_runs_haskell(view, cpu)) {
            *running = (Running){running->thread, cpu->registers[RBP], cpu->instruction,
                                 guess_registers(cpu)};
            return true;
        }
    }
    /* Try sleeping OS threads last: their C stacks may have stale words from running this Haskell
     * thread earlier. */
    for (int sleepers = 0; sleepers <= 1; sleepers++) {
        for (const CpuState *cpu = standstill->cpus; cpu < end; cpu++) {
            if (cpu->asleep == (sleepers == 1) &&
                find_in_foreign_call(image, view, cpu, stack, running)) {
                return true;
            }
        }
    }
    return false;
}

bool running_add(Image *image, const ProcessView *view, const Standstill *standstill,
                 uint64_t address)
{
    const unsigned header = image->layout.header;
    const uint64_t *thread = image_object(image, address, CLOSURE_TSO);
    if (thread == NULL || thread_state(&image->layout, thread) != THREAD_READY) {
        return true;
    }
    const uint64_t *chunk = image_object(image, thread[header + THREAD_STACK], CLOSURE_STACK);
    if (chunk == NULL) {
        return false;
    }
    const uint64_t bottom =
        thread[header + THREAD_STACK] + (uint64_t)(header + STACK_FRAMES) * WORD_BYTES;
    const StackSpan stack = {bottom,
                             bottom + (uint64_t)(uint32_t)chunk[header + STACK_SIZE] * WORD_BYTES};
    Running running = {.thread = address};
    if (!find_cpu(image, view, standstill, stack, &running)) {
        return false;
    }
    g_array_append_val(image->roots.running, running);
    return true;
}
