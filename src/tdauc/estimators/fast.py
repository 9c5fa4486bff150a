"""The estimators, bound to the fast engine."""

from tdauc.estimators.cumulative import Cumulative
from tdauc.estimators.neighbours import Neighbours
from tdauc.estimators.plain import Plain
from tdauc.estimators.risks import Risks
from tdauc.estimators.validation import Validating

pairwise_auc = Plain(exact=False).pairwise_auc
binary_auc = Plain(exact=False).binary_auc
integrated_auc = Plain(exact=False).integrated_auc
auc = Cumulative(exact=False).auc
auc_curve = Cumulative(exact=False).auc_curve
transition_auc = Cumulative(exact=False).transition_auc
landmark_auc = Cumulative(exact=False).landmark_auc
brier = Neighbours(exact=False).brier
incident_auc = Neighbours(exact=False).incident_auc
concordance = Neighbours(exact=False).concordance
calibration = Risks(exact=False).calibration
net_benefit = Risks(exact=False).net_benefit
scaled_brier = Risks(exact=False).scaled_brier
validate = Validating(exact=False).validate
