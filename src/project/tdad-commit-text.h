#pragma once
#include "project/tdad-project.h"

/* The message of every commit that TDAD makes on the user's branch or for a pull request: a subject
 * by `landing.subject`, a body that says what and why, and trailers. Fill in a TdadCommitText, and
 * format it. Any member may be NULL, except that the subject needs a type, and a feature or a
 * summary. */

#define TDAD_DEFAULT_SUBJECT "{type}({folder}): {title}"

typedef struct {
  const char *type;        /* `feat`, `fix`, `test`, `refactor`, `revert` or `chore` */
  const TdadNode *feature; /* gives the subject its folder, its title and its ticket */
  const char *scope;       /* in place of that folder */
  const char *summary;     /* in place of that title; its first sentence is used */

  const char *why;              /* the body's first paragraphs */
  const char *const *scenarios; /* the names of those that the commit makes work */
  const char *notes;            /* an agent's */
  const char *remarks;          /* for a reviewer, in English */
  const char *const *reverted;  /* full names of the commits that it takes back */

  const char *given; /* the user's own message, in place of all the above */

  gboolean names_feature; /* in a Tdad-Feature trailer, by which its landing is found again */
  const char *job;        /* for a Tdad-Job trailer */
} TdadCommitText;

/* Blocks. @home is the user's checkout, whose settings and secrets count. Secrets are masked. */
char *tdad_commit_text_format (const TdadCommitText *self, const char *home);

/* The same for a known @subject template and @branch, which may be NULL. It masks nothing. */
char *tdad_commit_text_format_with (const TdadCommitText *self, const char *subject,
                                    const char *branch);

/* `Fixes #12` becomes `Fixes (#12)`, which closes no issue on a forge. NULL gives NULL. */
char *tdad_commit_text_keep_issues_open (const char *text);

/* Blocks. The commit for @feature as a whole, as it is in @project. */
char *tdad_commit_text_format_feature (const TdadProject *project, const TdadNode *feature);
