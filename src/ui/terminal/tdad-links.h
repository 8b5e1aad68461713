#pragma once
#include <vte/vte.h>

/* Makes web addresses in @terminal open in the browser on Ctrl+click. */
void tdad_links_enable (VteTerminal *terminal);

/* The web address at a point, or NULL. Programs can print links of any scheme; only http and https
 * count. */
char *tdad_links_dup_at (VteTerminal *terminal, double x, double y);

void tdad_links_open (GtkWidget *widget, const char *address);
