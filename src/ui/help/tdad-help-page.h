#pragma once
#include <adwaita.h>

/* Shows one page of the manual. Signals:
 *
 *   followed (const char *address)   a link to `page.md`, `page.md#anchor` or `#anchor`
 */
#define TDAD_TYPE_HELP_PAGE (tdad_help_page_get_type ())
G_DECLARE_FINAL_TYPE (TdadHelpPage, tdad_help_page, TDAD, HELP_PAGE, AdwBin)

/* Starts at the heading with @anchor, else at the first part that has the casefolded text @sought,
 * which is marked. Both may be NULL. */
void tdad_help_page_show (TdadHelpPage *self, const char *markdown, const char *anchor,
                          const char *sought);
