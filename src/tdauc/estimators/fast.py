"""The estimators, bound to the fast engine."""

from tdauc.engines.fast import ENGINE
from tdauc.estimators.cumulative import Cumulative
from tdauc.estimators.neighbours import Neighbours
from tdauc.estimators.plain import Plain

pairwise_auc = Plain(ENGINE).pairwise_auc
binary_auc = Plain(ENGINE).binary_auc
integrated_auc = Plain(ENGINE).integrated_auc
auc = Cumulative(ENGINE).auc
auc_curve = Cumulative(ENGINE).auc_curve
transition_auc = Cumulative(ENGINE).transition_auc
landmark_auc = Cumulative(ENGINE).landmark_auc
brier = Neighbours(ENGINE).brier
incident_auc = Neighbours(ENGINE).incident_auc
concordance = Neighbours(ENGINE).concordance
