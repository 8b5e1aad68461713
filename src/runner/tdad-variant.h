#pragma once
#include "runner/tdad-result.h"

/* A variant is the project with some edits to its files, such as one mutant. */

/* Two variables make a run quick where all that matters is whether a test fails. With the first
 * `off`, it gathers no evidence. With the second, Playwright stops at the first failure, and gives
 * each test that many milliseconds. */
#define TDAD_CAPTURE_VARIABLE "TDAD_CAPTURE"
#define TDAD_BAIL_VARIABLE "TDAD_BAIL_MS"

typedef struct {
  char *file;  /* relative to the root */
  gsize start; /* the bytes that @text replaces */
  gsize end;
  char *text;
} TdadEdit;

/* TdadEdits. Those of one file are in order, and do not overlap. */
typedef GPtrArray TdadVariant;

TdadVariant *tdad_variant_new (void);

/* Edits at one place keep the order in which they were added. */
void tdad_variant_add (TdadVariant *self, const char *file, gsize start, gsize end,
                       const char *text);

/* What @file holds in the variant. */
GBytes *tdad_variant_apply (const TdadVariant *self, const char *file, GBytes *content);

typedef enum {
  TDAD_VARIANT_UNTRIED,
  TDAD_VARIANT_PASSED,
  TDAD_VARIANT_FAILED, /* or its tests did not end in time */
  TDAD_VARIANT_BROKEN, /* it does not build or load, so no test judged it */
} TdadVariantOutcome;

/* @control is a run without edits, in which every test passed. */
TdadVariantOutcome tdad_variant_judge (const TdadResult *result, const TdadResult *control,
                                       gboolean has_timed_out);
