// Every format that `ingest` reads.
#include "fuzz.h"

#include "ingest/formats.h"

static Intake intake;
static Lines lines;

static void read_all(void *) {
    const char *first = lines_next_filled(&lines);
    if (first && *first == '{')
        read_json_lines(&intake, &lines);
    else if (first && *first == '[')
        read_json_list(&intake, &lines, (Division){.by_query = strlen(first) % 2});
    else if (first)
        read_pairs(&intake, &lines, TABS, WHOLE_LINES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    intake = (Intake){.writer = writer_open(nowhere(), "nowhere"), .split = -1};
    lines = lines_open(input_of(data, size).path);
    lines.allows_json = true;
    survives(read_all, nullptr);
    lines_close(&lines);
    writer_abandon(intake.writer);
    intake_free(&intake);
    return 0;
}
