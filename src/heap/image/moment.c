#include "heap/image/moment.h"

#include "heap/layout/thread.h"

/* Haskell code runs in one large frame of the C stack, whose return address is this far above
 * rsp. */
enum { HASKELL_FRAME_BYTES = 16384 + 48 };

/* In Haskell code, r13 points to the capability's registers, rbp into the thread's stack, and r15
 * to that stack's limit. */
static bool has_haskell_registers(const ProcessView *view, const CpuState *cpu)
{
    static const unsigned HEADERS[] = {PLAIN_HEADER, PROFILED_HEADER};
    const uint64_t *registers = cpu->registers;
    const uint64_t thread = view_word(view, registers[R13] + REGISTERS_THREAD);
    for (size_t i = 0; thread != 0 && i < G_N_ELEMENTS(HEADERS); i++) {
        const uint64_t fields =
            view_word(view, thread + (uint64_t)(HEADERS[i] + THREAD_STACK) * WORD_BYTES) +
            (uint64_t)HEADERS[i] * WORD_BYTES;
        const uint64_t bottom = fields + (uint64_t)STACK_FRAMES * WORD_BYTES;
        if (registers[R15] == bottom + (uint64_t)STACK_RESERVE * WORD_BYTES) {
            return registers[RBP] - bottom <=
                   (uint64_t)(uint32_t)view_word(view, fields) * WORD_BYTES;
        }
    }
    return false;
}

/* C code called from Haskell may leave r13, rbp and r15 unchanged, so rsp is checked too. */
bool cpu_runs_haskell(const ProcessView *view, const CpuState *cpu)
{
    uint8_t instruction = 0;
    const uint64_t caller = view_word(view, cpu->registers[RSP] + HASKELL_FRAME_BYTES);
    return !cpu->in_system_call && cpu->registers[RSP] % 16 == 8 &&
           view_read(view, caller, &instruction, 1) && has_haskell_registers(view, cpu);
}

Moment moment_judge(const ProcessView *view, const Standstill *standstill)
{
    size_t in_haskell = 0, in_calls = 0, asleep = 0;
    for (const CpuState *cpu = standstill->cpus; cpu < standstill->cpus + standstill->count;
         cpu++) {
        in_calls += cpu->in_system_call;
        asleep += cpu->asleep;
        in_haskell += !cpu->in_system_call && cpu_runs_haskell(view, cpu);
    }
    if (asleep == standstill->count ||
        (in_haskell > 0 && in_haskell + in_calls == standstill->count)) {
        return MOMENT_CLEAN;
    }
    return in_haskell > 0 ? MOMENT_USABLE : MOMENT_DOUBTFUL;
}
