/* The .hp text format, as GHC writes it and as editors leave it. */
#pragma once

#include "formats/recognition.h"
#include "input/source.h"
#include "profile/builder.h"

Recognition hp_recognise(Bytes start);
void hp_read(Source *source, Builder *builder);
