#include "ui/tdad-style.h"
#include "ui/tdad-look.h"
#include <adwaita.h>

static void
apply_choice (GSettings *state)
{
  g_autofree char *style = g_settings_get_string (state, "style");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

/* libadwaita can load the dark and high-contrast sheets itself, but version 1.9 warns about that.
 * The media queries that replace it need GTK 4.20. */
static void
load_sheets (GtkCssProvider *provider)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();
  g_autoptr (GString) imports = g_string_new (NULL);

  if (adw_style_manager_get_dark (manager))
    g_string_append (imports, "@import url('resource://" TDAD_RESOURCE_BASE "/dark.css');");
  if (adw_style_manager_get_high_contrast (manager))
    g_string_append (imports,
                     "@import url('resource://" TDAD_RESOURCE_BASE "/high-contrast.css');");
  gtk_css_provider_load_from_data (provider, imports->str, -1);
}

void
tdad_style_install (GApplication *application, GSettings *state)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  AdwStyleManager *manager = adw_style_manager_get_default ();

  if (state) {
    g_autoptr (GAction) action = g_settings_create_action (state, "style");

    g_action_map_add_action (G_ACTION_MAP (application), action);
    g_signal_connect (state, "changed::style", G_CALLBACK (apply_choice), NULL);
    apply_choice (state);
  }
  load_sheets (provider);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  g_signal_connect_object (manager, "notify::dark", G_CALLBACK (load_sheets), provider,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (manager, "notify::high-contrast", G_CALLBACK (load_sheets), provider,
                           G_CONNECT_SWAPPED);
}
