#include "formats/read.h"

#include "formats/eventlog/eventlog.h"
#include "formats/hp/hp.h"

/* Reports a read or decompression fault, which explains any damage that the reader found. */
static void report_stream_health(const Source *source, Builder *builder)
{
    const char *reason = NULL;
    switch (source_health(source, &reason)) {
    case STREAM_SOUND:
        break;
    case STREAM_CUT:
        builder_warn(builder, WARNING_COMPRESSED_CUT, 0, DETAILS(reason));
        break;
    case STREAM_CORRUPT:
        builder_warn(builder, WARNING_COMPRESSED_CORRUPT, 0, DETAILS(reason));
        break;
    case STREAM_FAILED:
        builder_refuse(builder, "cannot read it: %s; give a readable eventlog or .hp file", reason);
        break;
    }
}

Profile *read_profile(Source *source, InputFormat format, LogParts wanted, Builder **in_use,
                      GError **error)
{
    Builder *builder = builder_new(format);
    samples_set_threads(builder_profile(builder)->censuses, source_division(source).threads);
    *in_use = builder;
    if (format == FORMAT_EVENTLOG) {
        eventlog_read(source, wanted, builder);
    } else {
        hp_read(source, builder);
    }
    *in_use = NULL;
    report_stream_health(source, builder);
    return builder_finish(builder, error);
}
