#include "offscreen.h"
#include "platform/host.h"

bool offscreen_start(void)
{
    return host_start_webgl();
}
