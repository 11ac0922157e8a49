// A model in a stream: one `model` record, then a `tensor` record for its word vectors, if it has
// any, and for each weight of each network. A coarse stage comes before its fine one.
#pragma once

#include "parser/model.h"
#include "stream/spool.h"

void model_write(const Model *model, Writer *writer);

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

// NULL if the stream held no model. Fails if it held part of one.
Model *model_reader_finish(ModelReader *reader);

// Reads a model file. Its provenance records go to the spool, unless that is NULL.
Model *model_load(const char *path, Spool *provenance);
