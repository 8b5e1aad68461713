#include "chat/tdad-chat-fault.h"

G_DEFINE_QUARK (tdad_chat_fault, tdad_chat_fault)

gboolean
tdad_chat_fail (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (TDAD_CHAT_FAULT, 0, format, args));
  va_end (args);
  return FALSE;
}

/* It is for the chat, and so in the prompts' language. */
char *
tdad_chat_fault_dup_reply (const GError *error)
{
  if (error->domain != TDAD_CHAT_FAULT)
    return NULL;
  return g_strdup_printf ("Your answer was refused, and none of it was written: %s\n\nSend the "
                          "whole answer again, in the form that I asked for.\n",
                          error->message);
}
