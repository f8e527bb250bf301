#include "run/inputs/table_names.h"

#include "heap/names/program_file.h"
#include "profile/names/label_names.h"
#include "profile/names/naming.h"

void name_tables_from_program(Profile *profile, const Program *program)
{
    g_autoptr(ProgramFile) file = profile->origin.breakdown == BREAKDOWN_INFO_TABLE
                                      ? program_file_open(program->path, program->profiled)
                                      : NULL;
    if (file == NULL) {
        return;
    }
    g_autofree Band **bands = g_new(Band *, profile->bands->len);
    for (guint i = 0; i < profile->bands->len; i++) {
        bands[i] = &g_array_index(profile->bands, Band, i);
        Provenance table;
        if (bands[i]->field[FIELD_CLOSURE_TYPE] == NULL &&
            program_file_describe(file, g_ascii_strtoull(band_label(bands[i]), NULL, 16),
                                  profile->text, &table)) {
            label_name_from_table(profile->text, bands[i], &table);
        }
    }
    naming_assign_keys(profile->text, bands, profile->bands->len, profile->censuses);
}
