/* The .hp text format, as GHC writes it and as editors leave it. */
#pragma once

#include "formats/read.h"
#include "profile/builder.h"

Recognition hp_recognise(Bytes start);
void hp_read(Source *source, Builder *builder);
