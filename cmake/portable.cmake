# The toolchain file of scripts/package. scripts/portable.sh makes what it names.
set(processor $ENV{TILEBASE_PROCESSOR})
set(tools $ENV{TILEBASE_PORTABLE}/tools-${processor})
set(CMAKE_C_COMPILER ${tools}/bin/${processor}-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${tools}/bin/${processor}-conda-linux-gnu-g++)
if(NOT processor STREQUAL x86_64)
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_SYSTEM_PROCESSOR ${processor})
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${processor} -L ${tools}/${processor}-conda-linux-gnu/sysroot)
endif()

# The static libraries come first, and nothing comes from the system.
list(PREPEND CMAKE_PREFIX_PATH $ENV{TILEBASE_PORTABLE}/libraries-${processor} ${tools})
set(CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_SKIP_RPATH ON)

# A system with glibc 2.28 has a C++ library that is too old for C++20.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -pthread -Wl,--gc-sections,--as-needed")
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
set(CMAKE_CXX_STANDARD_LIBRARIES -ldl) # For SQLite.
