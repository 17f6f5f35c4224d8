# The image, and the tests on other platforms. What they install or build goes to .platforms/.
PLATFORMS := $(CURDIR)/.platforms
VERSION := $(shell sed -n 's/^__version__ = "\(.*\)"/\1/p' tools/distal/__init__.py)
IMAGE := localhost/distal:$(VERSION)
SIF := $(PLATFORMS)/images/localhost_distal:$(VERSION).sif
# By default the base is made from Debian's packages, so no image registry is needed.
LOCAL_BASE := localhost/distal-base:bookworm
BASE_IMAGE ?= $(LOCAL_BASE)
ON_PLATFORM := $(BIN)/pytest --verbose -k '$(ONLY)'

# $(call need,PROGRAM,DEBIAN PACKAGES)
need = command -v $(1) >/dev/null || { apt-get update -qq && \
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $(2) >/dev/null; }

.PHONY: wheel image sif test-container test-cluster test-install

$(PLATFORMS)/.gitignore:
	mkdir -p $(@D)
	echo '*' > $@

# setuptools would pack whatever an earlier build left in build/.
wheel: install $(PLATFORMS)/.gitignore
	rm -rf build dist
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

image: wheel
	$(call need,podman,podman)
	$(call need,runc,runc)
ifeq ($(BASE_IMAGE),$(LOCAL_BASE))
	$(call need,mmdebstrap,mmdebstrap)
	podman image exists $(LOCAL_BASE) || { \
	    mmdebstrap --quiet --variant=minbase --include=python3,python3-venv bookworm $(PLATFORMS)/base.tar && \
	    podman import --quiet $(PLATFORMS)/base.tar $(LOCAL_BASE) && rm $(PLATFORMS)/base.tar; }
endif
	rm -rf $(PLATFORMS)/context
	$(BIN)/python -m pip download --quiet --quiet --only-binary :all: --python-version 3.11 \
	    --constraint containers/constraints.txt --dest $(PLATFORMS)/context/wheels dist/*.whl
	cp containers/read_only_kernels.py $(PLATFORMS)/context
	podman --runtime runc build --network=none --layers=false --build-arg BASE_IMAGE=$(BASE_IMAGE) \
	    --file containers/Containerfile --tag $(IMAGE) $(PLATFORMS)/context

# The image for Apptainer and Singularity, under the name by which CWL engines look for it.
sif: export PATH := $(PATH):$(PLATFORMS)/apptainer/bin
sif: image
	command -v apptainer >/dev/null || micromamba create --quiet --yes --prefix $(PLATFORMS)/apptainer -c conda-forge apptainer
	mkdir -p $(PLATFORMS)/images
	rm -f $(PLATFORMS)/image.tar
	podman save --quiet --output $(PLATFORMS)/image.tar $(IMAGE)
	apptainer --quiet build --force --disable-cache --mksquashfs-args '-comp lz4' $(SIF) docker-archive:$(PLATFORMS)/image.tar
	rm $(PLATFORMS)/image.tar

test-container: export PATH := $(PATH):$(PLATFORMS)/apptainer/bin
test-container: sif
	CWL_SINGULARITY_CACHE=$(PLATFORMS)/images $(ON_PLATFORM) tests/platforms/in_container.py

# Toil fixes its own version of cwltool, so it gets an environment of its own.
$(PLATFORMS)/toil/.installed: | $(PLATFORMS)/.gitignore
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet 'toil[cwl]==9.6.0'
	touch $@

# Slurm and Toil run in a network namespace that has nothing but loopback. It needs root.
test-cluster: install $(PLATFORMS)/toil/.installed
	$(call need,slurmctld,slurmctld slurmd slurm-client munge)
	$(call need,ip,iproute2)
	TOIL_ENVIRONMENT=$(PLATFORMS)/toil unshare --net $(ON_PLATFORM) tests/platforms/on_cluster.py

test-install: wheel
	$(ON_PLATFORM) tests/platforms/installed.py
