/* Cairo writes PostScript through tmpfile, and an empty root has no /tmp. The linker sends that
 * call here, with --wrap. */
#include <stdio.h>
#include <sys/mman.h>

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */
FILE *__wrap_tmpfile(void);

FILE *__wrap_tmpfile(void)
{
    return fdopen(memfd_create("hp2chart", MFD_CLOEXEC), "w+");
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */
