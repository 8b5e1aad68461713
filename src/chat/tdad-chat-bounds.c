#include "chat/tdad-chat-bounds.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "chat/tdad-chat-fault.h"
#include "chat/tdad-chat-secrets.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-test-sources.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

/* Some file systems ignore case, and a final dot or space. */
#define GIT_FOLDER "(^|/)(\\.git[. ]*|git~1)(/|$)"

/* Tools keep their hooks in hidden files, and there are new tools all the time. So the hidden
 * files that are known to be harmless are listed, and not the others. */
#define HARMLESS                                                                                   \
  "^(\\.tdad/workflows/)?([^./][^/]*/)*([^./][^/]*|\\.(gitkeep|editorconfig|browserslistrc|nvmrc|" \
  "(git|docker|prettier|eslint)ignore|(node|python)-version|flake8|env(\\.[^/]*)?|"                \
  "(prettier|eslint|babel)rc(\\.json)?))$"
#define HOOK                                                                                       \
  "(^|/)((pre|post)-(commit|push|merge|checkout|rebase|rewrite)|(prepare-)?commit-msg|"            \
  "lefthook[^/]*|opencode\\.jsonc?|mise\\.toml|jenkinsfile|(site|user)customize\\.py|"             \
  "[^/]*\\.(pth|code-workspace))$"

struct TdadChatBounds {
  const TdadProject *project;
  GHashTable *sealed; /* a sealed file, or the folder of a sealed feature → that feature */
};

TdadChatBounds *
tdad_chat_bounds_new (const TdadProject *project, GError **error)
{
  g_autoptr (TdadChatBounds) self = g_new0 (TdadChatBounds, 1);

  self->project = project;
  self->sealed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < project->graph->nodes->len; i++) {
    TdadNode *node = project->graph->nodes->pdata[i];
    g_autoptr (GError) cause = NULL;
    g_autoptr (TdadSeal) seal = node->kind == TDAD_NODE_FEATURE
                                    ? tdad_seal_book_find (project->root, project, node, &cause)
                                    : NULL;
    g_autoptr (GPtrArray) paths = seal != NULL ? tdad_text_set_list (seal->files) : NULL;

    if (cause != NULL) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
    for (guint j = 0; seal != NULL && j < paths->len; j++)
      g_hash_table_insert (self->sealed, g_strdup (paths->pdata[j]), node);
    if (seal != NULL)
      g_hash_table_insert (self->sealed, g_strdup (node->dir), node);
  }
  return g_steal_pointer (&self);
}

void
tdad_chat_bounds_free (TdadChatBounds *self)
{
  g_hash_table_unref (self->sealed);
  g_free (self);
}

/* Why an answer may not write @path, or NULL if it may. */
static const char *
find_objection (const char *root, const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (g_regex_match_simple (GIT_FOLDER, lower, G_REGEX_RAW, 0))
    return _("an answer never writes into .git");
  if (g_regex_match_simple ("(^|/)(node_modules|site-packages|\\.venv)/", lower, G_REGEX_RAW, 0))
    return _("an answer never writes into installed packages");
  if (tdad_path_is_proof (lower)
      || (tdad_path_is_within (lower, TDAD_FOLDER)
          && !g_str_has_prefix (lower, TDAD_WORKFLOWS_FOLDER "/")))
    return _("this is one of TDAD’s own files, which an answer never writes");
  if (tdad_chat_is_secret_file (path) && tdad_file_exists (root, path))
    return _("it holds secrets that the chat has not seen, and that would be lost");
  return NULL;
}

char *
tdad_chat_bounds_resolve (const TdadChatBounds *self, const char *spelled, GError **error)
{
  const char *root = self->project->root;
  g_autofree char *normal = tdad_path_normalize (spelled);
  g_autofree char *line = tdad_text_to_line (spelled, PATH_MAX);

  if (normal == NULL || normal[0] == '\0' || normal[0] == '~' || !g_str_equal (line, spelled)) {
    tdad_chat_fail (error, _("%s: is not a path inside the project"), line);
    return NULL;
  }

  g_autoptr (GError) cause = NULL;
  g_autofree char *path = tdad_file_resolve (root, normal, &cause);
  if (path == NULL) {
    tdad_chat_fail (error, "%s", cause->message);
    return NULL;
  }

  const char *objection = find_objection (root, normal);
  if (objection == NULL && (objection = find_objection (root, path)) == NULL)
    return g_steal_pointer (&path);
  tdad_chat_fail (error, "%s: %s", spelled, objection);
  return NULL;
}

const TdadNode *
tdad_chat_bounds_find_seal (const TdadChatBounds *self, const char *path)
{
  const TdadNode *feature = g_hash_table_lookup (self->sealed, path);

  if (feature == NULL && !tdad_path_is_workflow (path) && tdad_path_bears_on_tests (path))
    return tdad_path_look_up (self->sealed, path);
  return feature;
}

/* The commands in a package.json that an install or a commit runs, as text to compare. */
static char *
dup_package_hooks (const char *text)
{
  static const char *const members[]
      = { "preinstall",  "install",    "postinstall", "prepare",          "preprepare",
          "postprepare", "prepublish", "husky",       "simple-git-hooks", "lint-staged" };
  g_autoptr (JsonObject) package = text != NULL ? tdad_json_parse (text, NULL) : NULL;
  JsonObject *homes[] = { package, tdad_json_get_object (package, "scripts") };
  GString *hooks = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (members); i++) {
    for (guint j = 0; j < G_N_ELEMENTS (homes) && homes[j] != NULL; j++) {
      JsonNode *node = json_object_get_member (homes[j], members[i]);
      g_autofree char *value = node != NULL ? json_to_string (node, FALSE) : NULL;

      if (value != NULL)
        g_string_append_printf (hooks, "%s %s\n", members[i], value);
    }
  }
  return g_string_free (hooks, FALSE);
}

gboolean
tdad_chat_file_may_run (const char *path, const char *before, const char *after)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (g_regex_match_simple (HOOK, lower, G_REGEX_RAW, 0)
      || !g_regex_match_simple (HARMLESS, lower, G_REGEX_RAW, 0))
    return TRUE;
  if (!g_regex_match_simple ("(^|/)package\\.json$", lower, G_REGEX_RAW, 0))
    return FALSE;

  g_autofree char *old = dup_package_hooks (before);
  g_autofree char *new = dup_package_hooks (after);
  return new[0] != '\0' && !g_str_equal (old, new);
}
