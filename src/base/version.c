#include <gridrec/common.h>

const char *gridrec_version(void)
{
    return GRIDREC_VERSION;
}
