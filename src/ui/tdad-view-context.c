#include "ui/tdad-view-context.h"

G_DEFINE_INTERFACE (TdadView, tdad_view, GTK_TYPE_WIDGET)

static void
tdad_view_default_init (TdadViewInterface *iface)
{
}
