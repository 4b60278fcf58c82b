// A second dialect, whose type Garden.td uses.

def Shed : Dialect<"shed">;

def Shed_Can : TypeDef<Shed, "CanType", "can"> { let summary = "a watering can"; }

def Shed_LockOp : Op<Shed, "lock">;
