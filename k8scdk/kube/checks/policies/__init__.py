"""ValidatingAdmissionPolicy. `admission.py` is the entry point.

An object's `request` is compared with a policy's and a binding's `matching` rules. The policy's `evaluation` then runs
once for each of the binding's `params`.
"""
