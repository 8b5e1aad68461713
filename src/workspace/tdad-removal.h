#pragma once
#include "project/tdad-project.h"

/* Works out the consequences of removing features: which features depend on them, whose code
 * stays, and which branches were theirs. Make a TdadRemoval before the plan is edited, and call
 * tdad_removal_delete_branches() afterwards. All calls block. */
typedef struct {
  char *root;
  GPtrArray *dependants; /* the keys of the features that stay, and needed one that goes */
  GPtrArray *landed;     /* the keys of those that go and have commits, dependants first */
  gboolean leaves_code;  /* also if that was written by hand */
  GPtrArray *tests;      /* their files in test.folder, which may not exist */
  GHashTable *branches;  /* branch → its tip if it may be deleted, else NULL */

  GPtrArray *branch_news; /* a sentence for each, once they are dealt with */
  gboolean keeps_a_branch;
} TdadRemoval;

TdadRemoval *tdad_removal_new (const TdadProject *project, const char *const *targets,
                               GError **error);
void tdad_removal_free (TdadRemoval *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadRemoval, tdad_removal_free)

/* A sentence on how the code of one of the landed features can be taken back. */
char *tdad_removal_describe_revert (const char *key);

/* Deletes their branches, apart from any that is checked out or has commits of the user's. A job
 * that an undo brings back goes on without its branch. */
void tdad_removal_delete_branches (TdadRemoval *self);

/* After that: all that the user should know, a sentence a line. It may be empty. */
char *tdad_removal_describe (const TdadRemoval *self);
