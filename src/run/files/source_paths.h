/* Finds, in a checkout, the source files that a log names. GHC logs a path as it was given:
 * relative to a package, to a build folder, or not at all. */
#pragma once

/* The path from `root` of the file that `logged` stands for; failing that, `logged` less any
 * leading dots. Of several that fit, the one with the fewest folders before it wins. */
char *source_path_in(const char *root, const char *logged);
