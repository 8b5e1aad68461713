#include "chat/tdad-chat-change.h"

#include "git/tdad-diff.h"

gboolean
tdad_chat_change_make_diff (TdadChatChange *self, GError **error)
{
  const char *old = self->before;
  g_autoptr (GBytes) before = old != NULL ? g_bytes_new_static (old, strlen (old)) : NULL;
  g_autoptr (GBytes) after = g_bytes_new_static (self->after, strlen (self->after));

  if ((self->diff = tdad_diff_file (self->path, before, after, error)) == NULL)
    return FALSE;
  for (const char *p = strstr (self->diff, "\n@@"); p != NULL; p = strchr (p + 1, '\n')) {
    self->n_added += p[1] == '+';
    self->n_removed += p[1] == '-';
  }
  return TRUE;
}

void
tdad_chat_change_free (TdadChatChange *self)
{
  g_free (self->path);
  g_free (self->before);
  g_free (self->after);
  g_free (self->diff);
  g_free (self);
}
