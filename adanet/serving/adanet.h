/* The C API for predicting with a saved model. Link with adanet_core. docs/deployment.md has an example. */
#ifndef ADANET_SERVING_ADANET_H
#define ADANET_SERVING_ADANET_H

#include <stddef.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming, performance-enum-size): C's conventions apply. */

/* Any number of threads may use one model at once. Its strings live as long as it does. */
typedef struct adanet_model adanet_model;

/* One cell of a row. `text` is UTF-8, and is read as a cell of a CSV file is. If it is NULL, `number` counts,
 * with NaN for a missing value. */
typedef struct adanet_cell {
  const char* text;
  double number;
} adanet_cell;

/* What a column held in training. */
typedef enum adanet_kind {
  ADANET_NUMBER,
  ADANET_CATEGORY,
  ADANET_DATE, /* as a number: days since 1970 */
  ADANET_TIME, /* as a number: seconds since midnight */
  ADANET_TEXT
} adanet_kind;

/* NOLINTEND(readability-identifier-naming, performance-enum-size) */

/* The release of the library, such as "0.1.0". */
const char* adanet_version(void);

/* Why this thread's latest failed call failed. It is valid until the next failure. */
const char* adanet_last_error(void);

/* These return NULL on failure. `path` is a model file or a run folder. The bytes are not needed afterwards. */
adanet_model* adanet_load(const char* path);
adanet_model* adanet_load_bytes(const void* bytes, size_t size);
/* Takes NULL too. */
void adanet_free(adanet_model* model);

/* The columns of a row, in order. One that does not exist has the name NULL and the kind ADANET_NUMBER. */
size_t adanet_column_count(const adanet_model* model);
const char* adanet_column_name(const adanet_model* model, size_t column);
adanet_kind adanet_column_kind(const adanet_model* model, size_t column);

/* The numbers that a row gives: each target's value, or the probability of each of its classes, then any extra
 * outputs. They are named as in the output of `adanet predict`. */
size_t adanet_output_count(const adanet_model* model);
const char* adanet_output_name(const adanet_model* model, size_t output);
/* The class whose probability this output is, or else NULL. */
const char* adanet_output_class(const adanet_model* model, size_t output);

/* Reads rows * adanet_column_count cells and writes rows * adanet_output_count numbers, row after row, on the calling
 * thread. Returns 0, or -1 on failure. */
int adanet_predict(const adanet_model* model, const adanet_cell* cells, size_t rows, double* outputs);

/* How many columns the model predicts. Most predict one, which is target 0. */
size_t adanet_target_count(const adanet_model* model);
/* The class that one row's outputs stand for, by the model's stored decision. It need not be the likeliest. NULL
 * for a target that is a number, or does not exist. */
const char* adanet_predicted_class(const adanet_model* model, const double* row_outputs, size_t target);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
