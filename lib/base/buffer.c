#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer_add(buffer, "", 0);
}

void buffer_add(Buffer *buffer, const char *bytes, size_t length) {
    buffer->text = reserve(buffer->text, &buffer->capacity, buffer->length + length + 1, 1);
    if (length)
        memcpy(buffer->text + buffer->length, bytes, length);
    buffer->length += length;
    buffer->text[buffer->length] = '\0';
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    buffer_add(buffer, &character, 1);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    int length = 0;
    do { // the first try tells how much room it takes
        buffer->text =
            reserve(buffer->text, &buffer->capacity, buffer->length + (size_t)length + 1, 1);
        va_list arguments;
        va_start(arguments, format);
        length = vsnprintf(buffer->text + buffer->length, buffer->capacity - buffer->length, format,
                           arguments);
        va_end(arguments);
        if (length < 0)
            fail("out of memory");
    } while (buffer->length + (size_t)length >= buffer->capacity);
    buffer->length += (size_t)length;
}

void buffer_add_token(Buffer *buffer, const char *token) {
    if (buffer->length)
        buffer_add_char(buffer, ' ');
    buffer_add_text(buffer, token);
}

char *buffer_finish(Buffer *buffer, Arena *arena) {
    char *copy = arena_text(arena, buffer->length ? buffer->text : "", buffer->length);
    buffer_free(buffer);
    return copy;
}

void buffer_free(Buffer *buffer) {
    free(buffer->text);
    *buffer = (Buffer){};
}
