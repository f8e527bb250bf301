/* Walks an eventlog: its headers, blocks and events, and the way past any damage. */
#pragma once

#include "formats/recognition.h"
#include "input/source.h"
#include "profile/builder.h"

Recognition eventlog_recognise(Bytes start);
void eventlog_read(Source *source, LogParts wanted, Builder *builder);
