// Reads streams, one record at a time, and refuses any that is not whole.
#pragma once

#include "stream/spool.h"

typedef struct Reader Reader;

// Reads the files in turn, or standard input if there are none. "-" is standard input too.
Reader *reader_open(const TextList *paths);
Reader *reader_open_file(const char *path);

// The next record, which lasts until the next call, or null after the last stream's end.
// `header` and `end` records are checked here and not returned.
Record *reader_next(Reader *reader);

// Adds that record to the spool as it was read, which is quicker than packing it again.
void reader_spool(const Reader *reader, Spool *spool);

void reader_close(Reader *reader);
