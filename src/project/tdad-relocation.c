#include "project/tdad-relocation.h"

#include "base/tdad-path.h"
#include "stack/tdad-imports.h"

struct TdadRelocation {
  GPtrArray *from, *to;
};

typedef struct {
  const TdadRelocation *relocation;
  char *old_folder, *new_folder;
} Script;

TdadRelocation *
tdad_relocation_new (void)
{
  TdadRelocation *self = g_new0 (TdadRelocation, 1);

  self->from = g_ptr_array_new_with_free_func (g_free);
  self->to = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
tdad_relocation_free (TdadRelocation *self)
{
  g_ptr_array_unref (self->from);
  g_ptr_array_unref (self->to);
  g_free (self);
}

void
tdad_relocation_add (TdadRelocation *self, const char *from, const char *to)
{
  g_ptr_array_add (self->from, g_strdup (from));
  g_ptr_array_add (self->to, g_strdup (to));
}

char *
tdad_relocation_map (const TdadRelocation *self, const char *path)
{
  char *now = g_strdup (path);

  for (guint i = 0; i < self->from->len; i++) {
    const char *from = self->from->pdata[i];

    if (g_str_has_suffix (from, ".") ? g_str_has_prefix (now, from)
                                     : tdad_path_is_within (now, from)) {
      g_autofree char *earlier = now;
      now = g_strconcat (self->to->pdata[i], earlier + strlen (from), NULL);
    }
  }
  return now;
}

/* NULL if it needs no change, or leaves the project. */
static char *
respell (const Script *script, const char *specifier)
{
  g_autofree char *joined = g_strconcat (script->old_folder, "/", specifier, NULL);
  g_autofree char *was = tdad_path_normalize (joined);
  g_autofree char *now = was != NULL ? tdad_relocation_map (script->relocation, was) : NULL;

  if (was == NULL
      || (g_str_equal (was, now) && g_str_equal (script->old_folder, script->new_folder)))
    return NULL;
  return tdad_path_for_import (script->new_folder, now);
}

char *
tdad_relocation_mend_imports (const TdadRelocation *self, const char *path, const char *source)
{
  g_autofree char *now = tdad_relocation_map (self, path);
  g_autofree char *old_folder = g_path_get_dirname (path), *new_folder = g_path_get_dirname (now);
  Script script = { self, old_folder, new_folder };
  g_autoptr (GPtrArray) imports = tdad_imports_list_script (source);
  GString *result = g_string_new (NULL);
  gsize copied = 0;

  for (guint i = 0; i < imports->len; i++) {
    const TdadImport *import = imports->pdata[i];
    g_autofree char *mended = import->is_relative ? respell (&script, import->specifier) : NULL;

    if (mended != NULL) {
      g_string_append_len (result, source + copied, (gssize)(import->offset - copied));
      g_string_append (result, mended);
      copied = import->offset + strlen (import->specifier);
    }
  }
  g_string_append (result, source + copied);
  return g_string_free (result, FALSE);
}
