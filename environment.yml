# All that building and testing need, from conda-forge alone:
#   micromamba create -f environment.yml && micromamba activate tilebase
name: tilebase
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The product.
  - cxx-compiler
  - binutils
  - cmake >=3.25
  - ninja
  - cxxopts >=3.1
  - fmt >=9
  - libboost-headers >=1.74
  - libutf8proc
  - nlohmann_json >=3.11
  - re2
  - sqlite >=3.40
  - tomlplusplus >=3.3
  - xxhash
  # The Python package, for pip install --no-build-isolation.
  - pip
  - pybind11 >=2.10
  - python >=3.11
  - scikit-build-core >=0.10
  # The tests and benchmarks.
  - benchmark
  - git
  - gmock
  - graphviz
  - gtest
  - numpy
  - pytest
