/* Finds, in a checkout, the source files that a log names. GHC logs a path as it was given, so it
 * may be absolute, or relative to a package or a build folder. */
#pragma once

/* Returns the path from `root` of the file that `logged` stands for, or else `logged` without any
 * leading "./" and "../". Of several matches, the one in the shallowest folder wins. */
char *source_path_in(const char *root, const char *logged);
