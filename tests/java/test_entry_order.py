"""A map that reflection edits is a plain list of entries, as it is in Java."""

import random

from generated.java.com.example.showcase import Parcel

FEES = Parcel.getDescriptor().findFieldByName("fees")


def test_random_edits_agree_with_a_list_whose_last_value_for_a_key_wins():
    choose = random.Random(0)
    for _ in range(50):
        builder, model = Parcel.newBuilder().putFees("b", 0), [("b", 0)]
        for value in range(1, 20):
            key, index = choose.choice("abcd"), choose.randrange(len(model) + 1)
            entry = builder.newBuilderForField(FEES).setKey(key).setValue(value).build()
            if index == len(model):
                builder.addRepeatedField(FEES, entry)
            else:
                builder.setRepeatedField(FEES, index, entry)
            model[index : index + 1] = [(key, value)]
            assert [(e.getKey(), e.getValue()) for e in builder.getField(FEES)] == model
            assert builder.build().getFeesMap() == dict(model)
