/* Predicts one row:
 *
 *     predict_row run/model.adanet island=Dream bill_length_mm=39.5
 *
 * A column that is not given is missing.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adanet/serving/adanet.h"

/* Puts the value of "COLUMN=VALUE" in its place in the row. Returns 0 if the model has no such column. */
static int set_cell(const adanet_model* model, const char* assignment, adanet_cell* row) {
  for (size_t i = 0; i < adanet_column_count(model); ++i) {
    const char* name = adanet_column_name(model, i);
    const size_t length = strlen(name);
    if (strncmp(assignment, name, length) == 0 && assignment[length] == '=') {
      row[i].text = assignment + length + 1;
      return 1;
    }
  }
  return 0;
}

static int fail(const char* what, const char* detail) {
  fprintf(stderr, "%s: %s\n", what, detail);
  return EXIT_FAILURE;
}

static int predict(const adanet_model* model, char** assignments, adanet_cell* row, double* outputs) {
  for (size_t i = 0; i < adanet_column_count(model); ++i) row[i] = (adanet_cell){.text = NULL, .number = NAN};
  for (; *assignments != NULL; ++assignments) {
    if (!set_cell(model, *assignments, row)) return fail("no such column", *assignments);
  }
  if (adanet_predict(model, row, 1, outputs) != 0) return fail("cannot predict", adanet_last_error());
  for (size_t i = 0; i < adanet_output_count(model); ++i) printf("%s %.9g\n", adanet_output_name(model, i), outputs[i]);
  for (size_t i = 0; i < adanet_target_count(model); ++i) {
    const char* predicted = adanet_predicted_class(model, outputs, i);
    if (predicted != NULL) printf("class %s\n", predicted);
  }
  return EXIT_SUCCESS;
}

int main(int argc, char** argv) {
  if (argc < 2) return fail("usage", "predict_row MODEL [COLUMN=VALUE]...");
  adanet_model* model = adanet_load(argv[1]);
  if (model == NULL) return fail("cannot load the model", adanet_last_error());

  adanet_cell* row = calloc(adanet_column_count(model), sizeof *row);
  double* outputs = calloc(adanet_output_count(model), sizeof *outputs);
  const int status = row && outputs ? predict(model, argv + 2, row, outputs) : fail("cannot predict", "out of memory");
  free(outputs);
  free(row);
  adanet_free(model);
  return status;
}
