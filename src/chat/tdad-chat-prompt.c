#include "chat/tdad-chat-prompt.h"

#include "agent/tdad-manual-step.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "chat/tdad-chat-secrets.h"
#include "chat/tdad-chat-seen.h"
#include "project/tdad-feature-files.h"
#include "prompt/tdad-compose.h"
#include "prompt/tdad-quote.h"
#include "prompt/tdad-template.h"
#include "proof/tdad-snapshot.h"
#include "stack/tdad-file-role.h"
#include <glib/gstdio.h>

#define TEMPLATE "prompts/parts/chat.md"
#define LIST_BYTES 8000
#define LABEL_BYTES 30
#define ID_LENGTH 12
/* A file with a private key is not shown, since a mask over several lines cannot be restored. */
#define PRIVATE_KEY "PRIVATE KEY( BLOCK)?-----[\\s\\S]{0,200}?[A-Za-z0-9+/]{40}"

/* Files go in by rank, while there is room. */
typedef enum {
  OWN,
  NAMED,
  MANIFEST,
  IMPORTED, /* its name is in one of those above */
  SOURCE,
  LISTED, /* only its path is given */
  UNWANTED,
} Rank;

typedef struct {
  const char *path;
  Rank rank;
  goffset size;
} Candidate;

typedef struct {
  const TdadProject *project;
  const TdadChatNeeds *needs;
  GHashTable *words; /* of the prompt and the files so far, which might be paths */
  TdadMask *mask;
  GString *quoted;
  GString *left_out;
  TdadChatSeen *seen;
  guint n_unlisted;
} Packer;

static void
add_words (GHashTable *words, const char *text, const char *separators)
{
  g_auto (GStrv) parts = g_strsplit_set (text, separators, -1);

  for (guint i = 0; parts[i] != NULL; i++)
    if (parts[i][0] != '\0' && !g_hash_table_contains (words, parts[i]))
      g_hash_table_add (words, g_strdup (parts[i]));
}

static gboolean
is_own (const Packer *self, const char *path)
{
  for (TdadFeatureFile role = 0; self->needs->feature != NULL && role < TDAD_N_FEATURE_FILES;
       role++) {
    g_autofree char *own = tdad_feature_find_file (self->project, self->needs->feature, role);
    if (g_str_equal (own, path))
      return TRUE;
  }
  return FALSE;
}

static Rank
rank (const Packer *self, const char *path)
{
  const char *source = self->needs->source_folder;

  if (!g_utf8_validate (path, -1, NULL) || tdad_chat_is_secret_file (path)
      || tdad_path_is_lockfile (path) || tdad_path_is_proof (path) || g_str_equal (path, ".git")
      || (tdad_path_is_within (path, TDAD_FOLDER)
          && !tdad_path_is_within (path, TDAD_WORKFLOWS_FOLDER)))
    return UNWANTED;
  if (g_hash_table_contains (self->words, path))
    return is_own (self, path) ? OWN : NAMED;
  if (tdad_path_is_within (path, TDAD_FOLDER))
    return self->needs->with_workflows && tdad_path_is_workflow (path) ? NAMED : UNWANTED;
  if (source == NULL)
    return UNWANTED;
  if (tdad_path_is_manifest (path))
    return MANIFEST;
  return tdad_path_is_within (path, source) && tdad_path_is_code (path)
                 && !tdad_path_is_test_side (path)
             ? SOURCE
             : LISTED;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;

  if (first->rank != second->rank)
    return (int)first->rank - (int)second->rank;
  return (first->size > second->size) - (first->size < second->size);
}

static gboolean
quote (Packer *self, const Candidate *file)
{
  gsize room = (gsize)TDAD_CHAT_FILES_KB * 1024 - self->quoted->len;

  if (file->rank == LISTED || file->size + strlen (file->path) + LABEL_BYTES > room)
    return FALSE;

  g_autofree char *text = tdad_file_read_text (self->project->root, file->path, NULL);
  if (text == NULL || g_regex_match_simple (PRIVATE_KEY, text, 0, 0))
    return FALSE;

  g_autofree char *with_lf = tdad_text_with_lf (text);
  g_autofree char *masked = tdad_mask_file (self->mask, file->path, with_lf);
  g_autofree char *fenced = tdad_fence (masked, "");
  if (strlen (fenced) + strlen (file->path) + LABEL_BYTES > room)
    return FALSE;
  g_string_append_printf (self->quoted, "FILE: %s\n%s\n\n", file->path, fenced);
  tdad_chat_seen_add (self->seen, file->path, text);
  if (file->rank < IMPORTED)
    add_words (self->words, text, " \t\r\n`'\"()/.,;");
  return TRUE;
}

static void
take (Packer *self, const Candidate *file)
{
  if (quote (self, file))
    return;
  if (self->left_out->len < LIST_BYTES)
    g_string_append_printf (self->left_out, "- %s\n", file->path);
  else
    self->n_unlisted++;
}

static gboolean
seems_imported (const Packer *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  name[strcspn (name, ".")] = '\0';
  return g_hash_table_contains (self->words, name);
}

static void
pack (Packer *self, GPtrArray *paths)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (Candidate));
  guint next = 0;

  for (guint i = 0; i < paths->len; i++) {
    Candidate file = { paths->pdata[i], rank (self, paths->pdata[i]), 0 };
    g_autofree char *absolute = g_build_filename (self->project->root, file.path, NULL);
    GStatBuf info;

    /* A link may lead to secrets under a harmless name. */
    if (file.rank == UNWANTED || g_lstat (absolute, &info) != 0 || !S_ISREG (info.st_mode))
      continue;
    file.size = info.st_size;
    g_array_append_val (files, file);
  }
  g_array_sort (files, compare_candidates);

  Candidate *all = (Candidate *)files->data;
  for (; next < files->len && all[next].rank < IMPORTED; next++)
    take (self, &all[next]);
  for (guint i = next; i < files->len; i++)
    if (all[i].rank == SOURCE && seems_imported (self, all[i].path))
      all[i].rank = IMPORTED;
  g_array_sort (files, compare_candidates);
  for (; next < files->len; next++)
    take (self, &all[next]);
}

/* The same for the same prompt. An answer repeats it, and so tells which files it is built on. */
static char *
dup_id (const char *task, const char *files)
{
  g_autofree char *both = g_strconcat (task, files, NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, both, -1);

  return g_strndup (hash, ID_LENGTH);
}

char *
tdad_chat_prompt_wrap (const TdadProject *project, const char *prompt, const TdadChatNeeds *needs,
                       GError **error)
{
  g_autoptr (TdadSnapshot) snapshot = tdad_snapshot_take (project->root, NULL, error);

  if (snapshot == NULL)
    return NULL;

  g_autoptr (GPtrArray) paths = tdad_text_set_list (snapshot->versions);
  g_autoptr (GHashTable) words = tdad_text_set_new ();
  g_autoptr (TdadMask) mask = tdad_mask_new (project->root);
  g_autoptr (GString) quoted = g_string_new (NULL);
  g_autoptr (GString) left_out = g_string_new (NULL);
  g_autoptr (JsonObject) variables = json_object_new ();
  g_autoptr (TdadChatSeen) seen = tdad_chat_seen_read_for_prompt (project->root);
  /* The task quotes the user, specs and test output, any of which may contain a secret. */
  g_autofree char *task = tdad_mask_text (mask, prompt);
  Packer packer = { project, needs, words, mask, quoted, left_out, seen, 0 };

  add_words (words, prompt, "`\n");
  if (needs->source_folder != NULL)
    add_words (words, prompt, " \t\n`'\"():,");
  pack (&packer, paths);

  g_autofree char *id = dup_id (task, quoted->str);
  tdad_chat_seen_write (seen, id);
  tdad_variables_set (variables, "id", id);
  tdad_variables_set (variables, "task", g_strchomp (task));
  tdad_variables_set (variables, "files", g_strchomp (quoted->str));
  tdad_variables_set (variables, "leftOut", g_strchomp (left_out->str));
  json_object_set_int_member (variables, "unlisted", packer.n_unlisted);
  json_object_set_boolean_member (variables, "hasMasks",
                                  strstr (quoted->str, TDAD_MASKED) != NULL
                                      || strstr (task, TDAD_MASKED) != NULL);
  return tdad_template_render (TEMPLATE, tdad_resource_get_text (TEMPLATE), variables, error);
}

char *
tdad_chat_step_prompt (const TdadProject *project, const TdadNode *feature, TdadStep step,
                       GError **error)
{
  g_autofree char *prompt = tdad_manual_step_prompt (project, feature, step, error);
  /* A spec that is drawn from the code repeats its mistakes. */
  TdadChatNeeds needs = { feature, step == TDAD_STEP_BDD ? NULL : "", FALSE };

  return prompt != NULL ? tdad_chat_prompt_wrap (project, prompt, &needs, error) : NULL;
}
