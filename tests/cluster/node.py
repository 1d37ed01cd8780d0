"""The controllers, the scheduler and one simulated node, beside a throwaway API server.

The node runs nothing, has no logs, and reports what a kubelet would. A container's image tag decides how it fares:

    missing   ImagePullBackOff         crash   exits 1, so CrashLoopBackOff or Failed
    unready   runs, and is never ready slow    takes five seconds
    other     is ready at once, or exits 0 where its pod does not restart

A container also waits for the ConfigMaps, Secrets and keys that it needs. Claims are bound.
"""

import contextlib
import json
import subprocess
import threading
import time

from support import need_tool

NODE = "node-1"


class Kubelet:
    def __init__(self, server):
        self.server = server

    def call(self, method, path, body=None):
        """Return the answer, or None if the object has gone, or is in a namespace that is being deleted."""
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Content-Type": kind, "User-Agent": "kubelet"}
        answer = self.server.send(method, path, body and json.dumps(body).encode(), headers)
        return answer.json() if answer.status < 300 else None


def now():
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def join(server):
    room = {"cpu": "1000", "memory": "4000Gi", "ephemeral-storage": "4000Gi", "pods": "5000"}
    labels = {"kubernetes.io/hostname": NODE, "kubernetes.io/os": "linux", "topology.kubernetes.io/zone": "a"}
    status = {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}
    server.call("POST", "/api/v1/nodes", {"metadata": {"name": NODE, "labels": labels}, "status": status})
    server.call("PATCH", f"/api/v1/nodes/{NODE}", {"spec": {"taints": None}})


def lack(server, namespace, kind, name, reference):
    """Say what is missing of a ConfigMap or Secret that a container needs."""
    if reference.get("optional"):
        return None
    found = server.call("GET", f"/api/v1/namespaces/{namespace}/{kind.lower()}s/{name}")
    if not found:
        return f'{kind.lower()} "{name}" not found'
    if "key" in reference and reference["key"] not in found.get("data", {}):
        return f"couldn't find key {reference['key']} in {kind} {namespace}/{name}"
    return None


def obstacle(server, pod, container):
    """Return why a container cannot start, as a `waiting` state."""
    namespace = pod["metadata"]["namespace"]
    for volume in pod["spec"].get("volumes", []):
        for key, kind, name in (("configMap", "ConfigMap", "name"), ("secret", "Secret", "secretName")):
            if key in volume and (message := lack(server, namespace, kind, volume[key][name], volume[key])):
                record(
                    server, pod, "FailedMount", f'MountVolume.SetUp failed for volume "{volume["name"]}" : {message}'
                )
                return {"reason": "ContainerCreating"}
    if container["image"].endswith(":missing"):
        return {"reason": "ImagePullBackOff", "message": f'Back-off pulling image "{container["image"]}"'}
    for source in [one.get("valueFrom", {}) for one in container.get("env", [])] + container.get("envFrom", []):
        for key, reference in source.items():
            kind = "ConfigMap" if key.startswith("configMap") else "Secret" if key.startswith("secret") else None
            if kind and (message := lack(server, namespace, kind, reference["name"], reference)):
                return {"reason": "CreateContainerConfigError", "message": message}
    return None


def record(server, pod, reason, message):
    about = {key: pod["metadata"][key] for key in ("name", "namespace", "uid")} | {"kind": "Pod", "apiVersion": "v1"}
    event = {"metadata": {"name": f"{about['name']}.{reason.lower()}"}, "involvedObject": about, "type": "Warning"}
    event |= {"reason": reason, "message": message, "source": {"component": "kubelet"}, "lastTimestamp": now()}
    server.call("POST", f"/api/v1/namespaces/{about['namespace']}/events", event)


def container_status(server, pod, container, age, is_init):
    tag, policy = container["image"].rpartition(":")[2], pod["spec"]["restartPolicy"]
    since = pod["metadata"]["creationTimestamp"]
    ends = container.get("restartPolicy") != "Always" if is_init else policy != "Always"
    status = {"name": container["name"], "image": container["image"], "imageID": "", "restartCount": 0, "ready": False}

    def ended(code):
        return {
            "terminated": {
                "exitCode": code,
                "reason": "Error" if code else "Completed",
                "startedAt": since,
                "finishedAt": since,
            }
        }

    if waiting := obstacle(server, pod, container):
        return status | {"state": {"waiting": waiting}}
    if tag == "crash" and policy == "Never":
        return status | {"state": ended(1)}
    if tag == "crash":
        waiting = {
            "reason": "CrashLoopBackOff",
            "message": f"back-off 10s restarting failed container={container['name']}",
        }
        return status | {"state": {"waiting": waiting}, "lastState": ended(1), "restartCount": 1 + int(age / 2)}
    busy = tag == "unready" or (tag == "slow" and age < 5)
    if ends and not busy:
        return status | {"state": ended(0), "ready": is_init}
    if tag == "unready":
        record(server, pod, "Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 503")
    return status | {"state": {"running": {"startedAt": since}}, "ready": not busy, "started": True}


def pod_status(server, pod, age):
    inits = [container_status(server, pod, one, age, True) for one in pod["spec"].get("initContainers", [])]
    mains = [container_status(server, pod, one, age, False) for one in pod["spec"]["containers"]]
    initialized = all(one["ready"] for one in inits)
    if not initialized:
        mains = [one | {"ready": False, "state": {"waiting": {"reason": "PodInitializing"}}} for one in mains]
    codes = [one["state"].get("terminated", {}).get("exitCode") for one in mains]
    if any(one["state"].get("terminated", {}).get("exitCode") for one in inits) or (None not in codes and any(codes)):
        phase = "Failed"
    elif None not in codes:
        phase = "Succeeded"
    else:
        phase = "Pending" if any("waiting" in one["state"] and not one["restartCount"] for one in mains) else "Running"
    ready = all(one["ready"] for one in mains)
    facts = {"PodScheduled": True, "Initialized": initialized, "ContainersReady": ready, "Ready": ready}
    since = pod["metadata"]["creationTimestamp"]
    conditions = [{"type": name, "status": str(holds), "lastTransitionTime": since} for name, holds in facts.items()]
    status = {"phase": phase, "startTime": since, "conditions": conditions, "containerStatuses": mains}
    return status | ({"initContainerStatuses": inits} if inits else {})


def is_ready(status):
    return status and all(container["ready"] for container in status["containerStatuses"])


def tend(server, first_seen, reported):
    for pod in server.call("GET", f"/api/v1/pods?fieldSelector=spec.nodeName={NODE}")["items"]:
        metadata = pod["metadata"]
        path = f"/api/v1/namespaces/{metadata['namespace']}/pods/{metadata['name']}"
        finished = pod["status"]["phase"] in ("Succeeded", "Failed")
        if "deletionTimestamp" in metadata:
            if not finished:
                server.call("PATCH", f"{path}/status", {"status": {"phase": "Failed"}})
            server.call("DELETE", path, {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}})
        elif not finished and not is_ready(reported.get(metadata["uid"])):
            status = pod_status(
                server, pod, time.monotonic() - first_seen.setdefault(metadata["uid"], time.monotonic())
            )
            if reported.get(metadata["uid"]) != status:
                server.call("PATCH", f"{path}/status", {"status": status})
                reported[metadata["uid"]] = status
    for claim in server.call("GET", "/api/v1/persistentvolumeclaims")["items"]:
        if claim["status"]["phase"] == "Pending" and "volumeName" not in claim["spec"]:
            owner = {key: claim["metadata"][key] for key in ("name", "namespace", "uid")}
            spec = {
                key: claim["spec"][key]
                for key in ("accessModes", "storageClassName", "volumeMode")
                if key in claim["spec"]
            }
            spec |= {
                "capacity": claim["spec"]["resources"]["requests"],
                "claimRef": owner,
                "hostPath": {"path": "/nowhere"},
            }
            server.call(
                "POST", "/api/v1/persistentvolumes", {"metadata": {"name": f"pvc-{owner['uid']}"}, "spec": spec}
            )


@contextlib.contextmanager
def controlling(server):
    kubelet, stopped = Kubelet(server), threading.Event()

    def simulate():
        first_seen, reported = {}, {}
        while not stopped.wait(0.5):
            tend(kubelet, first_seen, reported)

    join(kubelet)
    # Neither program serves anything, and both talk only to the API server.
    common = [f"--kubeconfig={server.kubeconfig}", "--secure-port=0", "--leader-elect=false", "--kube-api-qps=200"]
    programs = (["kube-controller-manager", "--controllers=*,-node-lifecycle-controller"], ["kube-scheduler"])
    with contextlib.ExitStack() as stack:
        for name, *flags in programs:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            stack.callback(stack.enter_context(subprocess.Popen([need_tool(name), *flags, *common], **quiet)).kill)
        deadline = time.monotonic() + 120
        while not kubelet.call("GET", "/api/v1/namespaces/default/serviceaccounts/default"):
            assert time.monotonic() < deadline, "the controllers did not start"
            time.sleep(0.3)
        thread = threading.Thread(target=simulate, daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(stopped.set)
        yield server
