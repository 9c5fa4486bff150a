"""Every kind of sampling."""

from tdauc.estimand.sampling.subjects import Subjects
from tdauc.estimand.sampling.two_samples import TwoSamples

type Sampling = Subjects | TwoSamples

SUBJECTS, TWO_SAMPLES = Subjects(), TwoSamples()
