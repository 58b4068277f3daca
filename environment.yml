# conda env create -f environment.yml && conda activate tensorkit && tensorkit lab
# For an NVIDIA GPU, afterwards: conda install -c conda-forge cupy
name: tensorkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - jupyterlab>=4.5,<5
  - ipywidgets>=8.1
  - numpy>=2.1.3
  - matplotlib-base>=3.9
  - nbval>=0.11
  - pytest>=8
  - hypothesis
  - pip
  - pip:
      - -e .  # also brings JupyterLab's language packs, which conda-forge may lack
