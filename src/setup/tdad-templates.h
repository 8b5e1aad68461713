#pragma once
#include "project/tdad-project.h"

/* A prompt's template, which a project may replace with a file of its own. */
typedef struct {
  const char *name;  /* `generate-bdd.md` */
  const char *title; /* these two are not yet translated */
  const char *purpose;
} TdadTemplate;

/* The array ends with a template whose name is NULL. */
const TdadTemplate *tdad_templates_get_all (void);

/* Where the project's own version is, or would be. */
char *tdad_template_dup_path (const TdadTemplate *self);

const char *tdad_template_get_built_in (const TdadTemplate *self);

/* These block. */

/* The text in force for the template whose own version belongs at @path. */
char *tdad_templates_read (const char *root, const char *path, GError **error);

/* Moves the project's own version to the trash. */
gboolean tdad_template_reset (const TdadTemplate *self, const char *root, GError **error);

/* The prompt that @text would give as that template. @feature may be NULL for the first one. */
char *tdad_template_preview (const TdadTemplate *self, const char *text, const TdadProject *project,
                             const TdadNode *feature, GError **error);
