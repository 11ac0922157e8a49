#pragma once

#define SEMPIPE_VERSION "0.5.0"
