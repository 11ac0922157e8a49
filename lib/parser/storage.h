// A model in a stream: one `model` record, then a `tensor` record for its word vectors, if it has
// any, and for each weight of each network. A coarse stage comes before its fine one.
#pragma once

#include "parser/model.h"
#include "stream/reader.h"
#include "stream/spool.h"

void model_write(const Model *model, Writer *writer);

// The `checksum` of a `model` record.
uint64_t model_hash(const Record *record);

// A `tensor` record for each weight, with its values from this flat array.
void weights_write(const Weights *layout, const float *values, Writer *writer);

// Starts zeroed.
typedef struct {
    Model *model; // the caller's to free
    size_t tensors_read;
    bool awaits_vectors;
} ModelReader;

// Returns true if the record is part of a model, and takes it in.
bool model_reader_take(ModelReader *reader, Record *record);

bool model_reader_is_complete(const ModelReader *reader);

// Null if the stream held no model. Fails if it held part of one.
Model *model_reader_finish(ModelReader *reader);

// Reads a model file. Its provenance records go to the spool, unless that is null.
Model *model_load(const char *path, Spool *provenance);

// The same, for a caller who must free `found` and the reader after a failure.
Model *model_read(ModelReader *found, Reader *reader, const char *path, Spool *provenance);
