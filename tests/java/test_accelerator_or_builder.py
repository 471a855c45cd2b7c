"""Every member of Triton's `AcceleratorOrBuilder`, on a message and on a builder."""

import pytest

from generated.java.inference import ModelConfigOuterClass
from generated.java.java.lang import (
    IllegalArgumentException,
    UnsupportedOperationException,
)

Accelerators = ModelConfigOuterClass.ModelOptimizationPolicy.ExecutionAccelerators
Accelerator = Accelerators.Accelerator
NAME, PARAMETERS = Accelerator.getDescriptor().getFields()


@pytest.fixture(params=["message", "builder"])
def trt(request):
    builder = Accelerator.newBuilder().setName("tensorrt")
    builder.putParameters("precision_mode", "FP16")
    return builder.build() if request.param == "message" else builder


def test_is_the_interface(trt):
    assert isinstance(trt, Accelerators.AcceleratorOrBuilder)
    assert 'Which library to use, such as "tensorrt".' in trt.getName.__doc__


def test_name(trt):
    assert trt.getName() == "tensorrt"
    assert trt.getNameBytes().toStringUtf8() == "tensorrt"


def test_parameters(trt):
    assert trt.containsParameters("precision_mode")
    assert not trt.containsParameters("workspace")
    assert trt.getParametersOrDefault("workspace", "0") == "0"
    assert trt.getParametersOrThrow("precision_mode") == "FP16"
    with pytest.raises(IllegalArgumentException):
        trt.getParametersOrThrow("workspace")
    assert trt.getParametersCount() == 1
    assert trt.getParametersMap() == trt.getParameters() == {"precision_mode": "FP16"}


def test_initialization(trt):
    assert trt.isInitialized()
    assert trt.findInitializationErrors().isEmpty()
    assert trt.getInitializationErrorString() == ""


def test_reflection(trt):
    assert trt.getDescriptorForType() is Accelerator.getDescriptor()
    assert trt.getDefaultInstanceForType() is Accelerator.getDefaultInstance()
    assert list(trt.getAllFields()) == [NAME, PARAMETERS]
    assert trt.hasField(NAME)
    assert trt.getField(NAME) == "tensorrt"
    assert trt.getRepeatedFieldCount(PARAMETERS) == 1
    assert trt.getRepeatedField(PARAMETERS, 0).getKey() == "precision_mode"
    assert trt.getUnknownFields().asMap() == {}
    with pytest.raises(UnsupportedOperationException):
        trt.hasField(PARAMETERS)


def test_a_oneof_of_another_type_is_refused(trt):
    from generated.java.com.example.showcase import Parcel

    destination = Parcel.getDescriptor().getOneofs().get(0)
    for method in (trt.hasOneof, trt.getOneofFieldDescriptor):
        with pytest.raises(IllegalArgumentException):
            method(destination)
    parcel = Parcel.newBuilder().setLocker(0)
    assert parcel.hasOneof(destination)
    assert parcel.getOneofFieldDescriptor(destination).getName() == "locker"
