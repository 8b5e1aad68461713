#include "guard/tdad-guard.h"

void
tdad_guard_say (TdadGuard *self, const char *format, ...)
{
  va_list values;

  if (self->text->len == 0 && self->is_elsewhere)
    g_string_append_printf (self->text, "TDAD guard, of the checkout %s: ", self->root);
  else
    g_string_append (self->text, self->text->len > 0 ? "\n" : "TDAD guard: ");
  va_start (values, format);
  g_string_append_vprintf (self->text, format, values);
  va_end (values);
}

void
tdad_guard_say_state (TdadGuard *self, const TdadTrackedTest *test)
{
  tdad_guard_say (self, "%s is %s: %s", test->path, tdad_guard_state_get_id (test->state),
                  test->summary);
}

TdadConversation *
tdad_guard_read (const TdadGuard *self)
{
  return tdad_conversation_read (self->root, self->call->dialect, self->call->conversation);
}

TdadConversation *
tdad_guard_edit (const TdadGuard *self, GError **error)
{
  return tdad_conversation_edit (self->root, self->call->dialect, self->call->conversation, error);
}
