#pragma once

#define SEMPIPE_VERSION "0.4.0"
