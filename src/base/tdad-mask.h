#pragma once
#include "base/tdad-output.h"

#define TDAD_MASKED "[masked]"

/* Hides secrets in captured text: authorization headers, cookies, password and token fields in
 * bodies, URLs and snapshots, and the values in a project's `.env` files. */
typedef struct TdadMask TdadMask;

/* Reads the `.env` files in @root and two levels of folders below it, and our environment. */
TdadMask *tdad_mask_new (const char *root);
void tdad_mask_free (TdadMask *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadMask, tdad_mask_free)

/* Also hides each of @values, wherever it appears. */
void tdad_mask_add_values (TdadMask *self, const char *const *values);

/* From now on, does not hide passwords that are literals in the features' tests and helpers, or in
 * @test_file, which is absolute. Values of `.env` files and well-known keys are still hidden. */
void tdad_mask_spare_tests (TdadMask *self, const char *test_file);

/* NULL gives NULL. */
char *tdad_mask_text (const TdadMask *self, const char *text);

/* The very end of a program's output, on one line. The output is masked before it is cut,
 * because a part of a secret would not be recognised. */
char *tdad_mask_last_words (const char *root, const char *output, glong max_chars);

/* For a file's content. In source code, `password: str` and `token=token` are left alone. */
char *tdad_mask_file (const TdadMask *self, const char *path, const char *text);

/* As tdad_mask_text() for any bytes, in place. */
void tdad_mask_bytes (const TdadMask *self, GString *bytes);

/* Masks output as it arrives, and passes it on. A secret may be split between two reads, so a
 * line is held back until it ends, or until the stream is freed. */
typedef struct TdadMaskStream TdadMaskStream;

TdadMaskStream *tdad_mask_stream_new (const char *root, TdadOutputFunc on_output, gpointer data);
void tdad_mask_stream_free (TdadMaskStream *self);
TdadMask *tdad_mask_stream_get_mask (TdadMaskStream *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadMaskStream, tdad_mask_stream_free)

/* A TdadOutputFunc. */
void tdad_mask_stream_write (GBytes *bytes, gpointer stream);
