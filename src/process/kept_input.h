/* Our standard input, kept so that each run of a program gets all of it. A file is rewound. A pipe
 * is passed on as the program reads it, since it may never end, and is stored for the next run. A
 * terminal cannot be kept. */
#pragma once

#include "base/error.h"

typedef struct KeptInput KeptInput;

KeptInput *kept_input_new(void);
void kept_input_free(KeptInput *kept);

/* Sets *descriptor to the input for one run, which lasts until kept_input_close; or to -1 if there
 * is none to keep. */
bool kept_input_open(KeptInput *kept, int *descriptor, GError **error);
/* Ends one run's input. False if the run missed some of it, for lack of room to store it. */
bool kept_input_close(KeptInput *kept);
