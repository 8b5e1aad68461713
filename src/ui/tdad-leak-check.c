/* Only for builds with AddressSanitizer. When GLib outgrows its first table of quarks it drops it
 * on purpose, and no suppression can name a stack in a stripped library. So what libraries allocate
 * while they load is left out of the leak check. */
#include "ui/tdad-leak-check.h"
#include <glib.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__ ((section (".preinit_array"), used)) static void (*const before_libraries) (void)
    = __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif

void
tdad_leak_check_pause (void)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_disable ();
#endif
}

void
tdad_leak_check_resume (void)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_enable ();
#endif
}
