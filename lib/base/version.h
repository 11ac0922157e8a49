#pragma once

#define SEMPIPE_VERSION "0.7.0"
