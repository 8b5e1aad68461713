#include "autopilot/tdad-output-relay.h"

typedef struct {
  TdadOutputRelay relay;
  GBytes *bytes;
} Parcel;

static void
deliver (gpointer data)
{
  g_autofree Parcel *parcel = data;

  parcel->relay.deliver (parcel->bytes, parcel->relay.owner);
  g_bytes_unref (parcel->bytes);
  g_object_unref (parcel->relay.owner);
}

void
tdad_output_relay_pass (GBytes *bytes, gpointer relay)
{
  Parcel *parcel = g_new (Parcel, 1);

  parcel->relay = *(TdadOutputRelay *)relay;
  parcel->bytes = g_bytes_ref (bytes);
  g_object_ref (parcel->relay.owner);
  g_idle_add_once (deliver, parcel);
}
