/* Stands in for xml_zlib.c in a build without zlib. */
#include "mesh/read/xml.h"

bool xml_open_zlib(XmlStream *stream, GError **error)
{
    return fail_in_array(stream, error,
                         "found data compressed by %s, but this build has no zlib; install it and "
                         "build again, or save the file without compression",
                         stream->document->compressor);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the real one writes there. */
bool xml_inflate(XmlStream *stream, guchar *bytes G_GNUC_UNUSED, size_t length G_GNUC_UNUSED,
                 GError **error)
{
    return xml_open_zlib(stream, error);
}

void inflater_free(Inflater *inflater G_GNUC_UNUSED)
{
}
