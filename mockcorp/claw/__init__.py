"""A stand-in for the mock services of the Claw-Eval-Live benchmark.

It uses only the public names of `mockcorp` and `mockcorp.hosting`, as any outside package could.
"""
