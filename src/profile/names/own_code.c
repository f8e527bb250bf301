#include "profile/names/own_code.h"

#include "profile/names/ghc_names.h"

#include <string.h>

/* The first parts of the names that published libraries use, and the runtime's own. */
static const char *const LIBRARY_NAMES[] = {
    /* clang-format off */
    "Amazonka", "Basement", "Brick", "Codec", "Conduit", "Control", "Crypto", "Data", "Database",
    "Debug", "Distribution", "Effectful", "Foreign", "GC", "GHC", "Graphics", "Hasql", "Hedgehog",
    "IDLE", "Katip", "Language", "Lens", "Linear", "Lucid", "MAIN", "Math", "Network", "Numeric",
    "Optics", "Options", "PROFILING", "Pipes", "Polysemy", "Prelude", "Prettyprinter", "RIO",
    "Relude", "SYSTEM", "Servant", "Statistics", "Streaming", "Streamly", "System", "Test", "Text",
    "Type", "UnliftIO", "Unsafe", "Utils.Containers", "Web", "Yesod", NULL,
    /* clang-format on */
};
/* Where build tools keep other people's code. */
static const char *const LIBRARY_PLACES[] = {
    "libraries/",         "/nix/store/",        ".cabal/", ".stack/",
    "dist-newstyle/src/", "dist-newstyle/tmp/", NULL};
/* Many packages use these source directories, so sharing one does not imply the same package. */
static const char *const USUAL_ROOTS[] = {"",         "./",        "src/",    "lib/",
                                          "library/", "internal/", "source/", NULL};

/* "src/" for Data.Map in "src/Data/Map.hs:1:1". */
static char *root_of(const char *module, const char *location)
{
    g_autofree char *file = g_strndup(location, ghc_file_length(location));
    size_t length = bytes_directory_length(bytes_of(file));
    for (const char *dot = module; length > 0 && (dot = strchr(dot, '.')) != NULL; dot++) {
        length = bytes_directory_length((Bytes){(const uint8_t *)file, length - 1});
    }
    return g_strndup(file, length);
}

static bool has_library_name(const char *module)
{
    for (const char *const *name = LIBRARY_NAMES; *name != NULL; name++) {
        if (module[0] == (*name)[0] && g_str_has_prefix(module, *name) &&
            strchr(".", module[strlen(*name)]) != NULL) {
            return true;
        }
    }
    return false;
}

bool own_module(const char *module, const char *location, const char *main_location)
{
    if (module[0] == '\0' || g_str_equal(module, "Main")) {
        return module[0] != '\0';
    }
    for (const char *const *place = LIBRARY_PLACES; *place != NULL; place++) {
        if (strstr(location, *place) != NULL && strstr(main_location, *place) == NULL) {
            return false;
        }
    }
    g_autofree char *root = root_of(module, location);
    g_autofree char *main_root = root_of("Main", main_location);
    return !has_library_name(module) ||
           (g_str_equal(root, main_root) && !g_strv_contains(USUAL_ROOTS, root));
}
