# Written by `make generate` from setup.cfg. Some of the libraries come from the channel bioconda.
package:
  name: distal
  version: 0.1.0
source:
  git_url: ../..
build:
  number: 0
  noarch: python
  script: python -m pip install . --no-deps --no-build-isolation
  entry_points:
  - distal = distal.cli:main
  - distal-fragments = distal.cli:main
  - distal-plan = distal.cli:main
  - distal-genes = distal.cli:main
  - distal-elements = distal.cli:main
  - distal-pool = distal.cli:main
  - distal-extract = distal.cli:main
  - distal-panel = distal.cli:main
  - distal-pairs = distal.cli:main
  - distal-label = distal.cli:main
  - distal-sample = distal.cli:main
  - distal-features = distal.cli:main
  - distal-train = distal.cli:main
  - distal-select = distal.cli:main
  - distal-predict = distal.cli:main
  - distal-ensemble = distal.cli:main
  - distal-transfer = distal.cli:main
  - distal-export = distal.cli:main
  - distal-validate = distal.cli:main
  - distal-network = distal.cli:main
  - distal-compare = distal.cli:main
  - distal-query = distal.cli:main
  - distal-report = distal.cli:main
requirements:
  host:
  - python >=3.11
  - pip
  - setuptools >=68
  run:
  - python >=3.11
  - cwltool >=3.3.20260925135507
  - h5py >=3.10
  - hictkpy >=1.4
  - python-isal >=1.6
  - jinja2 >=3.1
  - reportlab >=4.2
  - msgspec >=0.19
  - networkx >=3.2
  - numba >=0.61
  - numpy >=2.0
  - pandas >=3.0
  - psutil >=5.9
  - pyarrow >=21
  - pybigwig >=0.3.24
  - pysam >=0.23
  - pyyaml >=6
  - rich >=13
  - ruamel.yaml >=0.18
  - scikit-learn >=1.8
  - scipy >=1.14
  - threadpoolctl >=3.1
  - xopen >=2
test:
  commands:
  - python -m distal.warm_up
  - distal run --print-path
about:
  summary: Which enhancers act on which genes in a cell type, from the tracks that a lab already has
  license: MIT
  license_file: LICENSE
